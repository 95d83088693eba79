package nqueens

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"math"
)

const (
	maxSVGRows = 100_000 // in all the boards of a sheet
	svgMargin  = 12      // pixels round each board
)

// svgShapes are drawn on a square of side 1, with paths only, so that no font is needed.
const svgShapes = `<defs>
<pattern id="chequer" width="2" height="2" patternUnits="userSpaceOnUse"><path d="M1 0h1v1H0v1h1z" fill="#b08d68"/></pattern>
<g id="queen" transform="scale(.01)"><path d="M28 71 17 32 35 52 33 23 45 49 50 19 55 49 67 23 65 52 83 32 72 71z"/><rect x="25" y="76" width="50" height="9" rx="3"/>` +
	`<circle cx="17" cy="30" r="5"/><circle cx="33" cy="21" r="5"/><circle cx="50" cy="17" r="5"/><circle cx="67" cy="21" r="5"/><circle cx="83" cy="30" r="5"/></g>
<g id="blocked"><rect width="1" height="1" fill="#55504b"/><path d="M.32 .32l.36 .36m0-.36l-.36 .36" stroke="#a39b92" stroke-width=".07" stroke-linecap="round"/></g>
</defs>
`

func writeSVGBoards(w io.Writer, boards iter.Seq[Board]) error {
	var sheet []Problem
	rows := 0
	for b := range boards {
		if err := checkWritable(b); err != nil {
			return err
		}
		if rows += max(len(b), 1); rows > maxSVGRows {
			return fmt.Errorf("%w: the boards have %d rows or more, and the limit for svg is %d", ErrTooLarge, rows, maxSVGRows)
		}
		sheet = append(sheet, b.Problem())
	}
	return writeSVGSheet(w, sheet)
}

func writeSVGProblem(w io.Writer, p Problem) error {
	if err := checkSize(p.N, maxSVGRows); err != nil {
		return err
	}
	return writeSVGSheet(w, []Problem{p})
}

// writeSVGSheet draws problems whose squares are sorted, all at one size, in rows.
func writeSVGSheet(w io.Writer, sheet []Problem) error {
	largest, squareSide := 1, 48
	for _, p := range sheet {
		largest = max(largest, p.N)
	}
	if len(sheet) > 1 {
		squareSide = 24
	}
	side := min(largest*squareSide, 960)
	pitch := side + 2*svgMargin
	across := max(1, int(math.Ceil(math.Sqrt(float64(len(sheet))))))
	down := max(1, (len(sheet)+across-1)/across)

	out := svgWriter{Writer: bufio.NewWriter(w)}
	out.put(fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" `+
		`width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img">`+"\n", across*pitch, down*pitch))
	out.put(svgShapes)
	for i, p := range sheet {
		out.put(fmt.Sprintf(`<g transform="translate(%d %d)"><title>%d×%[3]d board</title>`+
			`<rect x="-4" y="-4" width="%d" height="%[4]d" rx="4" fill="#4a3728"/>`+"\n",
			i%across*pitch+svgMargin, i/across*pitch+svgMargin, p.N, side+8))
		out.put(fmt.Sprintf(`<g transform="scale(%.8g)">`, float64(side)/float64(max(p.N, 1))))
		out.putSquares(p)
		out.put("</g></g>\n")
	}
	out.put("</svg>\n")
	return out.Flush()
}

type svgWriter struct{ *bufio.Writer }

// put leaves any error for Flush to report.
func (out svgWriter) put(s string) { _, _ = out.WriteString(s) }

func (out svgWriter) putSquares(p Problem) {
	const ink, alarm = "#1f1b18", "#c4161c"
	out.put(fmt.Sprintf(`<rect width="%d" height="%[1]d" fill="#f1e2c6"/><rect width="%[1]d" height="%[1]d" fill="url(#chequer)"/>`+"\n", p.N))
	for _, s := range p.Blocked {
		out.put(fmt.Sprintf(`<use xlink:href="#blocked" x="%d" y="%d"/>`+"\n", s.Col, s.Row))
	}
	// Board.Conflicts would miss a problem's two queens in one row.
	attacked := map[Square]bool{}
	lastOnLine := map[int]Square{}
	for _, q := range p.Queens {
		lines := lineIndexes(p.N, q.Row, q.Col)
		for _, line := range append(lines[:], -1-q.Row) {
			if other, taken := lastOnLine[line]; taken {
				attacked[q], attacked[other] = true, true
				out.put(fmt.Sprintf(`<path d="M%d.5 %d.5L%d.5 %d.5" stroke="%s" stroke-width=".08" opacity=".7"/>`+"\n",
					other.Col, other.Row, q.Col, q.Row, alarm))
			}
			lastOnLine[line] = q
		}
	}
	for _, q := range p.Queens {
		colour := ink
		if attacked[q] || hasTextSquare(p.Blocked, q) {
			colour = alarm
			out.put(fmt.Sprintf(`<circle cx="%d.5" cy="%d.5" r=".46" fill="#fff4ef" stroke="%s" stroke-width=".04"/>`, q.Col, q.Row, alarm))
		}
		out.put(fmt.Sprintf(`<use xlink:href="#queen" x="%d" y="%d" fill="%s"/>`+"\n", q.Col, q.Row, colour))
	}
}

package nqueens

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"math"
)

// Lengths are in pixels.
const (
	svgMargin      = 12 // round each board
	svgFrame       = 4
	svgSquare      = 48 // the side of a square, on a board that stands alone
	svgWidestBoard = 960
)

const (
	svgInk   = "#1f1b18"
	svgWood  = "#4a3728"
	svgAlarm = "#c4161c"
)

// svgShapes are drawn on a square of side 1, with paths only, so that no font is needed.
// The command's pictures and page borrow them by their ids, and the ink from the root element's fill.
const svgShapes = `<defs>
<pattern id="chequer" width="2" height="2" patternUnits="userSpaceOnUse">
<rect width="2" height="2" fill="#f1e2c6"/><path d="M1 0h1v1H0v1h1z" fill="#b08d68"/></pattern>
<g id="queen" transform="scale(.01)"><path d="M28 71 17 32 35 52 33 23 45 49 50 19 55 49 67 23 65 52 83 32 72 71z"/>
<rect x="25" y="76" width="50" height="9" rx="3"/><circle cx="17" cy="30" r="5"/><circle cx="33" cy="21" r="5"/>
<circle cx="50" cy="17" r="5"/><circle cx="67" cy="21" r="5"/><circle cx="83" cy="30" r="5"/></g>
<g id="blocked"><rect width="1" height="1" fill="#55504b"/>
<path d="M.32 .32l.36 .36m0-.36l-.36 .36" stroke="#a39b92" stroke-width=".07" stroke-linecap="round"/></g>
</defs>
`

func writeSVGBoards(w io.Writer, boards iter.Seq2[Board, error]) error {
	var sheet []Problem
	rows := 0
	for b, err := range boards {
		if err := cmp.Or(err, checkWritable(b)); err != nil {
			return err
		}
		rows += max(len(b), 1)
		if rows > maxSVGRows {
			return fmt.Errorf("%w: the boards have %d rows or more, and the limit for svg is %d",
				ErrTooLarge, rows, maxSVGRows)
		}
		sheet = append(sheet, b.Problem())
	}
	return writeSVGSheet(w, sheet)
}

// writeSVGSheet draws problems whose squares are sorted, all at one size, in rows.
// Each has its JSON as its description, from which it can be read back.
func writeSVGSheet(w io.Writer, sheet []Problem) error {
	largest, squareSide := 1, svgSquare
	for _, p := range sheet {
		largest = max(largest, p.N)
	}
	if len(sheet) > 1 {
		squareSide /= 2
	}
	side := min(largest*squareSide, svgWidestBoard)
	pitch := side + 2*svgMargin
	across := max(1, int(math.Ceil(math.Sqrt(float64(len(sheet))))))
	down := max(1, (len(sheet)+across-1)/across)

	out := svgWriter{bufio.NewWriter(w)}
	out.line(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" `+
		`width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img" fill="%s">`, across*pitch, down*pitch, svgInk)
	out.line("%s", svgShapes)
	for i, p := range sheet {
		description, err := json.Marshal(p)
		if err != nil {
			return err
		}
		left, top := i%across*pitch+svgMargin, i/across*pitch+svgMargin
		out.line(`<g transform="translate(%d %d)"><title>%d×%[3]d board</title>`, left, top, p.N)
		out.line(`<desc>%s</desc>`, description)
		out.line(`<rect x="-%d" y="-%[1]d" rx="%[1]d" width="%d" height="%[2]d" fill="%s"/>`,
			svgFrame, side+2*svgFrame, svgWood)
		out.line(`<g transform="scale(%.8g)">`, float64(side)/float64(max(p.N, 1)))
		out.drawSquares(p)
		out.line("</g></g>")
	}
	out.line("</svg>")
	return out.Flush()
}

type svgWriter struct{ *bufio.Writer }

// line leaves any error for Flush to report.
func (out svgWriter) line(format string, args ...any) { _, _ = fmt.Fprintf(out, format+"\n", args...) }

func (out svgWriter) drawSquares(p Problem) {
	out.line(`<rect width="%d" height="%[1]d" fill="url(#chequer)"/>`, p.N)
	for _, s := range p.Blocked {
		out.line(`<use xlink:href="#blocked" x="%d" y="%d"/>`, s.Col, s.Row)
	}
	inConflict := map[Square]bool{}
	for c := range p.Conflicts() {
		inConflict[c.A], inConflict[c.B] = true, true
		if c.Line != "" {
			out.line(`<path d="M%d.5 %d.5L%d.5 %d.5" stroke="%s" stroke-width=".08" opacity=".7"/>`,
				c.A.Col, c.A.Row, c.B.Col, c.B.Row, svgAlarm)
		}
	}
	for _, q := range p.Queens {
		colour := svgInk
		if inConflict[q] {
			colour = svgAlarm
			out.line(`<circle cx="%d.5" cy="%d.5" r=".46" fill="#fff4ef" stroke="%s" stroke-width=".04"/>`,
				q.Col, q.Row, svgAlarm)
		}
		out.line(`<use xlink:href="#queen" x="%d" y="%d" fill="%s"/>`, q.Col, q.Row, colour)
	}
}

package nqueens

// The text wing reads and writes boards and problems. This file holds its functions, and text_format.go its types.
// The reader takes what is a board, skips the rest, and says what it has skipped; docs/formats.md has its five rules.
// text_read.go tells which language a text is in, and boards then pass through these steps:
//
//	text_line.go     cuts the text into lines of plain characters
//	text_record.go   finds their brackets, and joins the lines that one bracket spans
//	text_item*.go    says what each line or bracket can be, by the forms of text_form*.go
//	text_gather*.go  gathers those items into boards, by a table of forms, and skips what is left
//	text_meaning.go  settles from where columns count, and what marks mean
//
// What may not be skipped is in text_spoiled.go and text_heading.go.
// The other languages are in text_problem.go (CSPLib and ASP), text_json.go and text_model.go (DIMACS and SVG).
// text_write.go writes the formats that are text, and text_svg.go draws pictures.

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
)

// ReadBoards lazily yields the boards in r. A board need not be a solution.
// With [FormatAuto] it reads lists, grids, pairs, chess squares and FEN; with any other format, only that one.
//
// A line that is no part of a board is skipped, so a text of words alone yields nothing. To hear of such lines,
// or to refuse them, set [Reader.Skip]. A line that is mostly a board, such as "1 3 NA 2", is an error.
// docs/formats.md has the five rules in full.
//
// An error comes once, last, with a nil board. For text that is broken or ambiguous, the error is a
// [ParseError] that wraps [ErrInvalid]. Past a limit, such as a list of more than 256 MiB or a grid more than
// 16,384 squares wide, the ParseError wraps [ErrTooLarge]. With [FormatDIMACS], it wraps
// [ErrNoSolution] if the SAT solver says that the problem is unsatisfiable.
//
// The sequence is single-use: it consumes r, and may read past the last board that it yields.
func ReadBoards(r io.Reader, f Format) iter.Seq2[Board, error] { return Reader{Format: f}.Boards(r) }

// Boards is [ReadBoards] with the reader's settings.
func (reader Reader) Boards(r io.Reader) iter.Seq2[Board, error] { return reader.boards(r, false) }

// Answers is like [Reader.Boards], but goes on past a wrong answer that no [Board] can hold. Examples are a grid
// with two queens in one row, a list with a column that is off the board, and pairs that leave a row out.
// Such an answer comes as a nil board, with a [ParseError] that wraps a [Conflict] or [ErrEmptyRow].
// Any other error comes last.
func (reader Reader) Answers(r io.Reader) iter.Seq2[Board, error] { return reader.boards(r, true) }

func (reader Reader) boards(r io.Reader, withVerdicts bool) iter.Seq2[Board, error] {
	return func(yield func(Board, error) bool) {
		err := readText(reader, r, wantsBoards, func(found textReading) bool {
			switch {
			case found.fault == nil:
				return yield(found.board, nil)
			case withVerdicts && found.fault.flaw != nil:
				return yield(nil, found.fault.verdict())
			}
			yield(nil, found.fault.export())
			return false
		})
		if err != nil {
			yield(nil, err)
		}
	}
}

// A Reading is all that a text says of one board or problem.
type Reading struct {
	Line  int   // where it starts, from 1
	N     int   // how many rows it has, or 0 if the text does not show that
	Board Board // nil if it comes with an error
	// Problem is nil unless the text says more than a Board holds, as with blocked squares,
	// or is in a form that only a problem takes.
	Problem *Problem
	// Guess says what the text was taken for, such as "a list that counts from 0" or "a lone number, which is the
	// 1×1 board". It is "" if nothing was guessed.
	Guess string
}

// Readings is like [Reader.Answers], with two differences. It yields all that the text says of each board.
// And it goes on after any fault of the text, such as the line "1 3 NA 2", a grid with a short row, or a puzzle
// where a board should be: it yields the error, and then the next board. Only three kinds of error end the
// sequence early: [ErrTooLarge], an error from r or from Skip, and a fault in a whole file of SVG, DIMACS or a problem.
func (reader Reader) Readings(r io.Reader) iter.Seq2[Reading, error] {
	return func(yield func(Reading, error) bool) {
		err := readText(reader, r, wantsBoards, func(found textReading) bool {
			reading := Reading{found.line, found.size, found.board, found.problem, found.guess}
			switch {
			case found.fault == nil:
				return yield(reading, nil)
			case found.fault.flaw == nil:
				return yield(reading, found.fault.export())
			}
			verdict := found.fault.verdict()
			verdict.Choices = found.fault.choices
			return yield(reading, verdict)
		})
		if err != nil {
			yield(Reading{}, err)
		}
	}
}

// ParseBoard returns the one board in text, in any format that [ReadBoards] can guess.
func ParseBoard(text string) (Board, error) {
	found, err := readOne(Reader{}, strings.NewReader(text), wantsBoard)
	return found.board, err
}

// ParseProblem is [ReadProblem] for a string.
func ParseProblem(text string) (Problem, error) { return ReadProblem(strings.NewReader(text)) }

// ReadProblem reads one valid problem, in any of these forms:
//   - a size, or a grid with Q for a queen and # for a blocked square, or any board that [ParseBoard] reads;
//   - JSON, as [Problem] is marshalled, with "n" required and no unknown or repeated fields;
//   - CSPLib's "letting n = 8", with "init" (0-based), "blocks" (1-based) or "diags";
//   - ASP facts, 1-based: "num(1..4). block(1,1). queen(2,4)."
//
// Bad text gives a [ParseError] that wraps [ErrInvalid]. The text is also refused if its usual reading has queens
// that attack each other, while another reading has none that do. Reading stops with [ErrTooLarge]
// after 256 MiB, or at an n above [MaxSize].
func ReadProblem(r io.Reader) (Problem, error) { return Reader{}.Problem(r) }

// Problem is [ReadProblem] with the reader's settings.
// If it has had to guess, and the given queens attack each other, Warn is told how the text was read.
func (reader Reader) Problem(r io.Reader) (Problem, error) {
	found, err := readOne(reader, r, wantsProblem)
	if found.guess != "" && reader.Warn != nil && found.attacks() {
		doubt := textFault{line: found.line, cause: " is read as " + found.guess + ", and its queens attack each other"}
		reader.Warn(doubt.export())
	}
	if found.problem != nil {
		return *found.problem, nil
	}
	return found.board.Problem(), err
}

// WriteBoards writes each board as it comes: grids with a blank line between them,
// JSON as one array, and the other text formats one board a line. A board takes one call
// of w.Write, unless it comes to more than 64 KiB, so wrap a file in a [bufio.Writer].
// No board is kept, so the sequence may reuse one slice.
//
// [FormatSVG] makes one sheet, whose size depends on all the boards. It writes nothing until
// it has them, and refuses more than 100,000 rows in all with [ErrTooLarge].
// [FormatDIMACS] takes exactly one board, and writes the problem of finishing it.
//
// WriteBoards stops at the first error: w's own, or one that wraps [ErrInvalid] or
// [ErrTooLarge] for a board that is nil, has a column out of range, or does not fit the format.
func WriteBoards(w io.Writer, f Format, boards iter.Seq[Board]) error {
	return WriteSearch(w, f, func(yield func(Board, error) bool) {
		boards(func(b Board) bool { return yield(b, nil) })
	})
}

// WriteSearch is [WriteBoards] for boards that come with errors, as those of [Search] and [ReadBoards] do.
// It stops at the first such error, and returns it. What was written by then cannot pass for
// the whole: JSON lacks its last bracket, and of SVG and DIMACS there is nothing.
func WriteSearch(w io.Writer, f Format, boards iter.Seq2[Board, error]) error {
	if err := f.check(); err != nil {
		return err
	}
	if f == FormatSVG {
		return writeSVGBoards(w, boards)
	}
	t := textWriter{w: w, format: f}
	if f == FormatDIMACS {
		return t.writeDIMACSBoard(boards)
	}
	for b, err := range boards {
		if err != nil {
			return err
		}
		if err := t.writeBoard(b); err != nil {
			return err
		}
	}
	switch {
	case f != FormatJSON:
		return nil
	case t.begun:
		t.text = append(t.text, "]\n"...)
	default:
		t.text = append(t.text, "[]\n"...)
	}
	return t.flush()
}

// WriteBoard is [WriteBoards] for one board.
func WriteBoard(w io.Writer, f Format, b Board) error {
	return WriteBoards(w, f, slices.Values([]Board{b}))
}

// WriteProblem writes p so that [ParseProblem] reads it back, or as CNF, for an n of up to 1,000.
// JSON and SVG hold any problem, and a grid marks blocked squares with #. A format that cannot
// hold p, such as a list for blocked squares, is refused with [ErrInvalid] before any writing.
func WriteProblem(w io.Writer, f Format, p Problem) error {
	if err := cmp.Or(f.check(), p.validateUpTo(f.MaxSize())); err != nil {
		return err
	}
	if f == FormatJSON {
		return json.NewEncoder(w).Encode(p)
	}
	p.Queens, p.Blocked = p.inReadingOrder(p.Queens), p.inReadingOrder(p.Blocked)
	if f == FormatSVG {
		return writeSVGSheet(w, []Problem{p})
	}
	if f == FormatDIMACS {
		return (&textWriter{w: w}).writeDIMACS(p)
	}
	refusal := fmt.Errorf("%w: the format %v cannot hold this problem, but json can", ErrInvalid, f)
	if f == FormatAuto || f.isGrid() {
		if p.N == 0 || hasBlockedQueen(p) {
			return refusal
		}
		return (&textWriter{w: w, format: f}).writeProblem(p)
	}
	if len(p.Blocked) > 0 || p.N > maxTextList {
		return refusal
	}
	b := emptyBoard(p.N)
	for _, q := range p.Queens {
		b[q.Row] = q.Col
	}
	// A problem is read with no format given, so the text must also show its size and base.
	var text strings.Builder
	if err := WriteBoard(&text, f, b); err != nil {
		return err
	}
	back, err := ParseProblem(text.String())
	if err != nil || back.N != p.N || !slices.Equal(back.Queens, p.Queens) {
		return refusal
	}
	_, err = io.WriteString(w, text.String())
	return err
}

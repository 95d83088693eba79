package nqueens

// This file reads JSON into a Problem, a Square or a Board. Unlike json.Unmarshal on its own, it takes
// no missing or null number for 0, and lets no misspelt or repeated field pass.

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// UnmarshalJSON reads a problem as [json.Marshal] writes it, and is as strict as [ReadProblem]:
// "n" is required, no field may be unknown or repeated, and the problem must be valid.
// Any error wraps [ErrInvalid] or [ErrTooLarge], and leaves p as it was.
//
// A null in place of the whole problem leaves p as it was, and is no error, as is usual in encoding/json.
// A null in place of a square or a number is an error.
func (p *Problem) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	return p.decodeJSON(data)
}

// decodeJSON is UnmarshalJSON for a text that must hold a problem, so that null is an error too.
func (p *Problem) decodeJSON(data []byte) error {
	var fields struct {
		N               jsonNumber
		Queens, Blocked jsonSquares
	}
	err := decodeStrictly(data, &fields)
	if errors.As(err, new(*json.UnmarshalTypeError)) {
		err = errors.New(`a problem is written {"n": 8, "queens": [{"row": 3, "col": 4}], "blocked": []}`)
	}
	if err := cmp.Or(err, fields.N.check("n")); err != nil {
		return fmt.Errorf("%w: %.200s", ErrInvalid, strings.TrimPrefix(err.Error(), "json: "))
	}
	read := Problem{fields.N.value, fields.Queens.squares, fields.Blocked.squares}
	if err := read.Validate(); err != nil {
		return err
	}
	*p = read
	return nil
}

func decodeStrictly[T any](data []byte, fields *T) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(fields)
}

// UnmarshalJSON reads a square as [json.Marshal] writes it.
// It refuses a null or a missing number, which would pass for 0. Any error wraps [ErrInvalid].
func (s *Square) UnmarshalJSON(data []byte) error {
	var fields jsonSquare
	if err := json.Unmarshal(data, &fields); err != nil {
		return fmt.Errorf(`%w: a square is written {"row": 3, "col": 4}`, ErrInvalid)
	}
	read, err := fields.square()
	if err != nil {
		return fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	*s = read
	return nil
}

// UnmarshalJSON reads a list of columns, as [json.Marshal] writes a board,
// or a list of rows like ".Q..", as [FormatJSON] does. A null among the columns is an [Empty] row,
// and a null in place of the whole list is a nil board. Any error wraps [ErrInvalid], and leaves b as it was.
func (b *Board) UnmarshalJSON(data []byte) error {
	if !slices.Contains(data, '"') {
		if slices.Contains(data, '[') {
			data = bytes.ReplaceAll(data, []byte("null"), []byte("-1"))
		}
		var columns []int
		if err := json.Unmarshal(data, &columns); err != nil {
			return errMisshapenBoard
		}
		*b = columns
		return nil
	}
	var rows []string
	if err := json.Unmarshal(data, &rows); err != nil {
		return errMisshapenBoard
	}
	board := make(Board, len(rows))
	for i, row := range rows {
		if len(row) != len(rows) || !textMadeOf(strings.Replace(row, "Q", ".", 1), ".") {
			return fmt.Errorf("%w: row %d is %.40q, and not %d dots with at most one Q among them",
				ErrInvalid, i, row, len(rows))
		}
		board[i] = strings.IndexByte(row, 'Q') // Empty, if there is none
	}
	*b = board
	return nil
}

var errMisshapenBoard = fmt.Errorf(
	`%w: a board is a list of whole numbers, as in [1, 3, 0, 2], or a list of rows like ".Q.."`, ErrInvalid)

// A jsonNumber is a field that knows how often it was given, and whether as a whole number.
type jsonNumber struct {
	value, times int
	err          error
}

func (n *jsonNumber) UnmarshalJSON(data []byte) error {
	n.value, n.err = strconv.Atoi(string(data))
	n.times++
	return nil
}

func (n jsonNumber) check(name string) error {
	switch {
	case n.times == 0:
		return fmt.Errorf("the field %q is missing", name)
	case n.times > 1:
		return fmt.Errorf("the field %q is repeated", name)
	case errors.Is(n.err, strconv.ErrSyntax): // one that is too large is the greatest int, and is refused as that
		return fmt.Errorf("the field %q needs a whole number", name)
	}
	return nil
}

type jsonSquare struct{ Row, Col jsonNumber }

func (s jsonSquare) square() (Square, error) {
	return Square{s.Row.value, s.Col.value}, cmp.Or(s.Row.check("row"), s.Col.check("col"))
}

type jsonSquares struct {
	squares []Square
	isGiven bool
}

func (list *jsonSquares) UnmarshalJSON(data []byte) error {
	if list.isGiven {
		return errors.New(`the field "queens" or "blocked" is repeated`)
	}
	list.isGiven = true
	var listed []jsonSquare
	err := decodeStrictly(data, &listed)
	for _, fields := range listed {
		square, fault := fields.square()
		list.squares, err = append(list.squares, square), cmp.Or(err, fault)
	}
	return err
}

// A requiredProblem is a Problem for which null is an error.
type requiredProblem Problem

func (p *requiredProblem) UnmarshalJSON(data []byte) error { return (*Problem)(p).decodeJSON(data) }

// readJSON yields each problem of a text.
func readJSON(r io.Reader, yield func(textReading) bool) error {
	var uncounted bytes.Buffer // what the decoder has taken in past the offset counted
	text := &meteredText{in: io.TeeReader(r, &uncounted)}
	decoder, line, counted := json.NewDecoder(text), 1, int64(0)
	lineAt := func(offset int64) int {
		line, counted = line+bytes.Count(uncounted.Next(int(offset-counted)), []byte("\n")), offset
		return line
	}
	for {
		decoder.More() // which passes any blank lines
		var p Problem
		var syntax *json.SyntaxError
		switch first, err := lineAt(decoder.InputOffset()), decoder.Decode((*requiredProblem)(&p)); {
		case text.err != nil || err == io.EOF:
			return text.err
		case err == io.ErrUnexpectedEOF:
			return textError(first, " starts JSON that ends too soon")
		case errors.As(err, &syntax):
			return textError(lineAt(max(syntax.Offset, counted)), " is not JSON: %v", err)
		case err != nil:
			return &ParseError{Line: first, Err: fmt.Errorf("%w, in the JSON from line %d", err, first)}
		case !yield(problemReading(first, p)):
			return nil
		}
	}
}

package nqueens

// This file reads back the two formats that are not meant for people: a SAT solver's model of our CNF, and our SVG.

import (
	"bufio"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// dimacsVariables is the number of variables in the CNF of a board: one for each square,
// and one more for each square but the first of each row, column and diagonal.
func dimacsVariables(n int) int { return n*n + 2*n*(n-1) + 2*(n-1)*(n-1) }

// readModels reads literals up to each 0, with "v" before each line of them or without.
// Of the solver's other lines, it heeds only its comments and its verdict, and skips the rest.
func readModels(text *bufio.Reader, skip func(line int, text string) error, yield func(textReading) bool) error {
	lines := recordReader{lines: lineReader{in: text}, ignoresBrackets: true}
	var model satModel
	models, isPromised := 0, false
	for {
		record, err := lines.next()
		switch {
		case err == io.EOF && model.line > 0:
			return textError(model.line, " starts a model that does not end with 0")
		case err == io.EOF && (isPromised || models == 0):
			return textError(1, " onward: no model found; MiniSat writes it to the file that is named after the CNF")
		case err == io.EOF:
			return nil
		case err != nil:
			return err
		}
		line := strings.ToLower(strings.TrimSpace(record.text))
		literals := listOf(strings.TrimPrefix(line, "v "), 0)
		first, _, _ := strings.Cut(line, " ")
		switch verdict := strings.TrimPrefix(line, "s "); {
		case verdict == "sat" || verdict == "satisfiable":
			isPromised = true
		case (verdict == "unsat" || verdict == "unsatisfiable") && models == 0:
			err := fmt.Errorf("%w: the solver says that the problem is unsatisfiable", ErrNoSolution)
			return &ParseError{Line: record.line, Err: err}
		case verdict == "unsat" || verdict == "unsatisfiable": // it has listed every model
		case slices.Contains([]string{"unknown", "c unknown", "indet", "indeterminate"}, verdict):
			return textError(record.line, " says that the solver gave up, with no answer")
		case literals != nil || first == "c" || line == "v" || isBorder(line):
		case first == "v" || isInteger(first):
			return record.fault(record.line, "has something else among its literals").advise("mend the line").export()
		case skip != nil:
			if err := skip(record.line, record.raw); err != nil {
				return err
			}
		}
		for _, literal := range literals {
			if err := model.add(record.line, literal); err != nil {
				return err
			}
			if literal != 0 {
				continue
			}
			if found, err := model.reading(); err != nil || !yield(found) {
				return err
			}
			model, models, isPromised = satModel{}, models+1, false
		}
	}
}

type satModel struct {
	line, variables int
	trues           []int
}

func (m *satModel) add(line, literal int) error {
	m.line, m.variables = cmp.Or(m.line, line), max(m.variables, literal, -literal)
	if literal > 0 {
		m.trues = append(m.trues, literal)
	}
	if limit := dimacsVariables(maxDIMACS); max(m.variables, len(m.trues)) > limit {
		return textTooLarge(line, "variables", limit)
	}
	return nil
}

// reading takes the size of the board from the number of variables.
func (m *satModel) reading() (textReading, error) {
	var p Problem
	for m.variables > 0 && (p.N == 0 || dimacsVariables(p.N) < m.variables) {
		p.N++
	}
	if p.N > 0 && dimacsVariables(p.N) != m.variables {
		const cause = " starts a model of %d variables, which is not of a CNF that nqueens wrote"
		return textReading{}, textError(m.line, cause, m.variables)
	}
	for _, variable := range m.trues {
		if variable <= p.N*p.N {
			p.Queens = append(p.Queens, Square{(variable - 1) / p.N, (variable - 1) % p.N})
		}
	}
	return drawnReading(p, onLine(m.line)), nil
}

// readPicture reads each board of a picture from its description.
func readPicture(r io.Reader, yield func(textReading) bool) error {
	text := &meteredText{in: r}
	decoder := xml.NewDecoder(text)
	for boards := 0; ; boards++ {
		p, err := nextDescription(decoder)
		line, _ := decoder.InputPos()
		switch {
		case text.err != nil || err == io.EOF && boards > 0:
			return text.err
		case err == io.EOF:
			return textError(1, " onward: no board found; only a picture that nqueens drew can be read")
		case errors.Is(err, ErrTooLarge) || p.N > maxSVGRows:
			return textTooLarge(line, "rows in a picture", maxSVGRows)
		case err != nil:
			return textError(line, ": the picture is damaged (%v)", err)
		case !yield(drawnReading(p, onLine(line))):
			return nil
		}
	}
}

func nextDescription(decoder *xml.Decoder) (p Problem, err error) {
	for description := ""; err == nil; {
		var token xml.Token
		token, err = decoder.Token()
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "desc" {
			err = decoder.DecodeElement(&description, &start)
		}
		if err == nil && strings.HasPrefix(description, "{") {
			err = p.UnmarshalJSON([]byte(description))
			break
		}
	}
	return p, err
}

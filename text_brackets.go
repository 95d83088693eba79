package nqueens

import (
	"fmt"
	"slices"
	"strings"
)

// A textBrackets is the state of the lists that are open.
type textBrackets struct {
	brackets  []byte // the closers that are due, innermost last
	innermost bool   // the last bracket was an opener
	list      []byte // the text since the last bracket
	listLine  int    // where that began
}

// opensTextList tells a list in brackets from an aside, as in "[info] done" and "solution (1)".
func opensTextList(label, s string) bool {
	if !strings.Contains(textOpeners, s[:1]) {
		return false
	}
	if hasTextWord(s) {
		return hasTextBoard(s)
	}
	return label == "" || hasTextBoard(s) || !strings.ContainsAny(s, textClosers) ||
		s[0] == '[' && strings.ContainsAny(label, ":=")
}

// readBrackets reads a line that is in or opens brackets.
// An innermost list is a line of data, and the end of an outer one ends a grid.
func (r *textReader) readBrackets(line int, s string) error {
	const maxDepth = 8
	for {
		i := strings.IndexAny(s, textOpeners+textClosers)
		if i < 0 {
			i = len(s)
		}
		if len(r.list)+i > maxTextBytes {
			return textTooLarge(line, "bytes in one list", maxTextBytes)
		}
		if r.innermost {
			r.list = append(r.list, s[:i]...)
		} else if !textMadeOf(s[:i], textSeparators) && (len(r.brackets) > 0 || s[:i] != ".") {
			return textError(line, fmt.Sprintf(" has %.40q outside its lists", s[:i]))
		}
		if i == len(s) {
			if r.innermost {
				r.list = append(r.list, '\n')
			}
			return nil
		}
		depth, list := len(r.brackets), string(r.list)
		switch kind := strings.IndexByte(textOpeners, s[i]); {
		case kind >= 0 && !textMadeOf(list, textSeparators):
			return textError(line, fmt.Sprintf(" has %.40q before a list, where only lists may be", list))
		case kind >= 0 && depth == maxDepth:
			return textTooLarge(line, "nested brackets", maxDepth)
		case kind >= 0:
			r.brackets, r.innermost = append(r.brackets, textClosers[kind]), true
		case depth == 0 || r.brackets[depth-1] != s[i]:
			return textError(line, fmt.Sprintf(" has a %c that closes nothing", s[i]))
		default:
			if err := r.closeList(list); err != nil {
				return err
			}
			r.brackets, r.innermost = r.brackets[:depth-1], false
		}
		s, r.list, r.listLine = s[i+1:], r.list[:0], line
	}
}

// closeList reads the text between two brackets: one line of data, or the rows of a grid.
func (r *textReader) closeList(list string) error {
	line := r.listLine
	switch empty := textMadeOf(list, textSeparators); {
	case !r.innermost:
		return r.endGrid()
	case empty && len(r.brackets) == 1:
		r.saysNone = true
		return nil
	case empty:
		if err := r.endGrid(); err != nil {
			return err
		}
		return r.emitBoard(line, Board{})
	}
	if numbers := parseTextNumbers(list); numbers != nil {
		return r.readNumbers(line, numbers)
	}
	separator := " "
	if i := strings.IndexAny(list, ",\n"); i >= 0 {
		separator = list[i : i+1]
		if strings.Contains(list, ",") {
			separator = ","
		}
	}
	list = textWithout(list, textQuotes)
	first, _, several := strings.Cut(strings.Trim(list, textSeparators), separator)
	row, isRow := parseTextRow(first)
	isGrid := isRow && (len(row.cells) > 1 && several || !several && (first == "q" || first == "."))
	entries := slices.Values([]string{list})
	if isGrid {
		entries = strings.SplitSeq(list, separator)
		if err := r.endGrid(); err != nil {
			return err
		}
	}
	for entry := range entries {
		if data := strings.TrimLeft(entry, " \t\n"); data != "" {
			at := line + strings.Count(entry[:len(entry)-len(data)], "\n")
			if ok, err := r.readData(at, data, 1); err != nil {
				return err
			} else if !ok {
				return textError(at, fmt.Sprintf(": %.40q is not a row of known marks, or a list of columns or squares", data))
			}
		}
		line += strings.Count(entry, "\n")
	}
	if isGrid {
		return r.endGrid()
	}
	return nil
}

package nqueens

// This file reads the rows of a grid: marks or bits, with ranks beside them or without.

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var truthValues = strings.NewReplacer("true", "1", "false", "0")

// cellsOf returns a mark for each square of a row, with a space for an empty box, or "" if it has any other mark.
// The marks 0 and 1 need even spacing, which tells a row from "--- 1 ---".
func cellsOf(text, marks string) string {
	start := trimLeft(text, kindSeparator|kindBar)
	if (hasPrefixFold(start, "true") || hasPrefixFold(start, "false")) && !strings.Contains(marks, "e") {
		if text = truthValues.Replace(strings.ToLower(text)); countFields(text, 2) < 2 {
			return ""
		}
	}
	var buffer [64]byte
	cells, hasBit := buffer[:0], false
	known, emptyBox := rune(-1), -1 // the last mark, and where a bar has had only blanks after it
	for i, c := range text {
		switch {
		case c == '|':
			if 0 <= emptyBox && emptyBox < i {
				cells = append(cells, ' ')
			}
			emptyBox = i + 1
		case isTextSeparator(c):
		case c == known || strings.ContainsRune(marks, unicode.ToLower(c)):
			cells, known, emptyBox, hasBit = utf8.AppendRune(cells, c), c, -1, hasBit || c == '0' || c == '1'
		default:
			return ""
		}
	}
	switch {
	case hasBit && !isEvenlySpaced(text):
		return ""
	case len(cells) == len(text):
		return text
	}
	return string(cells)
}

// isEvenlySpaced reports whether the marks of a row all touch, or all stand apart.
func isEvenlySpaced(text string) bool {
	fields, widest := 0, 0
	for field := range fieldsOf(text) {
		fields, widest = fields+1, max(widest, widthOf(field))
	}
	return fields == 1 || widest == 1
}

// A textRow is the cells of a row, read in each way that its text allows. A way that does not fit is "".
type textRow struct {
	cells [3]string // by rankStyle
	rank  int       // a number, or the code of a letter
}

// A rankStyle says where the rows of a grid have their labels.
type rankStyle int

const (
	noRanks rankStyle = iota
	ranksOnTheLeft
	ranksOnBothSides
)

func (r textRow) isRow() bool { return r.cells != [3]string{} }

// rowOf reads a row of marks.
func rowOf(text, marks string) (row textRow) {
	row.cells[noRanks] = cellsOf(text, marks)
	rest := trimLeft(text, kindSpace|kindBar)
	rank, _ := cutDigits(rest)
	if rank != "" {
		row.rank, _ = numberAt(rank, 0)
	}
	if len(rest) > 1 && isLetter(rest[0]) && !isLetter(rest[1]) && row.cells[noRanks] == "" {
		rank, row.rank = rest[:1], int(rest[0])
	}
	if rank == "" {
		return row
	}
	if cells := cellsOf(rest[len(rank):], marks); widthOf(cells) > 1 {
		row.cells[ranksOnTheLeft] = cells
	}
	between, isRepeated := strings.CutSuffix(strings.TrimRight(rest[len(rank):], ` |"`), rank)
	if !isRepeated {
		return row
	}
	if cells := cellsOf(between, marks); widthOf(cells) > 1 {
		row.cells[ranksOnBothSides] = cells
	}
	return row
}

// bitRowOf reads numbers as a row, if they are zeros and ones but for a rank.
func bitRowOf(numbers []int) (row textRow) {
	bitsOf := func(numbers []int) string {
		if len(numbers) < 2 || slices.ContainsFunc(numbers, func(number int) bool { return uint(number) > 1 }) {
			return ""
		}
		bits := make([]byte, len(numbers))
		for i, bit := range numbers {
			bits[i] = '0' + byte(bit)
		}
		return string(bits)
	}
	row.rank, row.cells[noRanks], row.cells[ranksOnTheLeft] = numbers[0], bitsOf(numbers), bitsOf(numbers[1:])
	if last := len(numbers) - 1; last > 0 && numbers[last] == row.rank {
		row.cells[ranksOnBothSides] = bitsOf(numbers[1:last])
	}
	return row
}

// rowStringsOf reads a whole grid that has a string for each row, as the inside of [".Q..", "...Q", …] has.
func rowStringsOf(text, marks string) (rows []string) {
	for row := range strings.FieldsFuncSeq(text, isTextSeparator) {
		if len(rows) > maxTextGrid {
			break
		}
		if widthOf(row) == 1 || strings.ContainsAny(row, "01") || cellsOf(row, marks) != row {
			return nil
		}
		if rows == nil {
			rows = make([]string, 0, min(len(row), maxTextGrid))
		}
		rows = append(rows, row)
	}
	return rows
}

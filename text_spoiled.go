package nqueens

// This file tells a spoiled board from a title. A text that is in no form is an error if it is mostly a board.

import (
	"strings"
)

// fewestParts is how many numbers, squares or pairs it takes to show that a text with words in it means a board.
const fewestParts = 3

// A textDialect is a Reader's settings, with the marks that they allow in a grid.
type textDialect struct {
	Reader
	marks, queens string // in lower case
}

func newTextDialect(way Reader) *textDialect {
	return &textDialect{
		Reader: way,
		marks:  usualMarks + strings.ToLower(way.Queen+way.Blocked+way.Free),
		queens: strings.TrimSuffix(queenMarks, "1") + strings.ToLower(way.Queen), // a 1 is in many titles
	}
}

// reads reports whether a format is one to read. JSON has both lists and grids.
func (d *textDialect) reads(f Format) bool {
	isList, isGrid := d.Format.isList() || d.Format == FormatJSON, d.Format.isGrid() || d.Format == FormatJSON
	return d.Format == FormatAuto || d.Format == f || f == FormatList && isList || f == FormatGrid && isGrid
}

func (d *textDialect) hasQueen(cells string) bool {
	return strings.ContainsAny(strings.ToLower(cells), d.queens)
}

// isPart reports whether a field could be part of a board, in a format that is being read.
func (d *textDialect) isPart(field string) bool {
	if isNumber(field) {
		return d.reads(FormatList)
	}
	if _, isSquare := squareOf(field, true); isSquare {
		return d.reads(FormatAlgebraic)
	}
	if isMissingValue(field) {
		return d.reads(FormatList) || d.reads(FormatAlgebraic)
	}
	return d.reads(FormatGrid) && cellsOf(field, d.marks) != "" && d.hasQueen(field)
}

var missingValues = [...]string{"none", "null", "nil", "nan", "na", "n/a", "undefined"}

// isMissingValue is true of what a program prints for a number that it lacks.
func isMissingValue(field string) bool {
	for _, name := range missingValues {
		if len(name) == len(field) && hasPrefixFold(field, name) {
			return true
		}
	}
	return false
}

// startsBoard reports whether a bracket that holds this much, at the end of a line, may go on to hold a board.
func (d *textDialect) startsBoard(text string) bool {
	fields, parts, isFirstAPart := 0, 0, false
	for field := range fieldsOf(text) {
		fields, parts = fields+1, parts+oneIf(d.isPart(field))
		isFirstAPart = isFirstAPart || fields == 1 && parts == 1
	}
	endsWithComma := strings.HasSuffix(strings.TrimSpace(text), ",")
	isRow := d.reads(FormatGrid) && (fields > 1 || endsWithComma) && cellsOf(text, d.marks) != ""
	return isRow || isFirstAPart && (parts == fields || endsWithComma)
}

func isMostly(parts, fields int) bool { return parts >= fewestParts && 3*parts > 2*fields }

// isMostlyBoard reports whether at least three of a text's fields, and over two thirds, could be part of a board.
// The ranks of FEN are judged on their own.
func (d *textDialect) isMostlyBoard(text string) bool {
	fields, parts := 0, 0
	for field := range fieldsOf(text) {
		if d.reads(FormatFEN) && isMostlyFEN(field) {
			return true
		}
		fields, parts = fields+1, parts+oneIf(d.isPart(field))
	}
	return isMostly(parts, fields)
}

func isMostlyFEN(field string) bool {
	if strings.IndexByte(field, '/') < 0 || !strings.ContainsAny(field, "Qq") {
		return false
	}
	ranks, parts := 0, 0
	for rank := range strings.SplitSeq(field, "/") {
		ranks, parts = ranks+1, parts+oneIf(rank != "" && textMadeOf(rank, textDigits+"Qq"))
	}
	return isMostly(parts, ranks)
}

// mostlyBoardIn returns the part of a text that is mostly a board, or an empty one. That is a stretch
// between two of its : and = signs, as in "Before: 0 0 0 0 After:", or else all of it.
func (d *textDialect) mostlyBoardIn(text string) (start, end int) {
	hasLabel := false
	for end = len(text); end > 0; end = start - 1 {
		start = labelEnd(text[:end])
		if hasLabel = hasLabel || start > 0; d.isMostlyBoard(text[start:end]) {
			return start, end
		}
	}
	return 0, len(text) * oneIf(hasLabel && d.isMostlyBoard(text))
}

// spoiledPart returns the fault of a part of a record that is in no form, or nil if none of it is mostly a board.
func (d *textDialect) spoiledPart(record *textRecord, start, end int) *textFault {
	from, to := d.mostlyBoardIn(record.text[start:end])
	text := record.text[start+from : start+to]
	if text == "" {
		return nil
	}
	place, why := d.whatSpoils(text)
	fault := record.fault(record.lineAt(start+from+place), "is mostly a board, but "+why)
	switch withIndex := d.Reader; {
	case strings.HasPrefix(record.text, "v ") || strings.HasPrefix(record.text, "c "):
		fault.cause, fault.choices = " looks like a SAT solver's answer", []Reader{{Format: FormatDIMACS}}
	case !d.Labelled && len(listOf(text, 1)) > fewestParts && listOf(text, 0) == nil:
		withIndex.Labelled = true
		fault.cause, fault.choices = " has a number set apart from the rest, which may be an index", []Reader{withIndex}
	case d.Format == FormatAuto:
		fault.advice = "mend the line or remove it, or name the format of the other boards"
	default:
		fault.advice = "mend the line or remove it"
	}
	return fault
}

// whatSpoils says why a text that is mostly a board is not one, and where.
func (d *textDialect) whatSpoils(text string) (place int, why string) {
	numbers, squares := 0, 0
	for field := range fieldsOf(text) {
		_, isSquare := squareOf(field, true)
		numbers, squares = numbers+oneIf(isNumber(field)), squares+oneIf(isSquare)
	}
	for field := range fieldsOf(text) {
		place += strings.Index(text[place:], field)
		_, isSquare := squareOf(field, true)
		switch {
		case isMostlyFEN(field):
			return place, "it is not FEN with n ranks of n squares, no piece but the queen, and the usual state"
		case isMostly(numbers, numbers) && numbers > squares && len(listOf(field, 0)) != 1:
			return place, quoteText(field) + " is not the number of a column"
		case squares > numbers && !isSquare:
			return place, quoteText(field) + " is not a square"
		case isMissingValue(field) || !d.isPart(field):
			return place, quoteText(field) + " does not fit"
		}
		place += len(field)
	}
	return 0, "has an empty field, mixed separators, or something else beside it"
}

// spoiledLine returns the fault of a record that holds no board, or nil if it may be skipped.
func (d *textDialect) spoiledLine(record *textRecord) *textFault {
	text := record.text
	if d.Format == FormatJSON {
		return nil // only the brackets of JSON can be boards, and they have been judged
	}
	fault := d.spoiledPart(record, 0, len(text))
	if fault != nil && d.isHeader(text) {
		return nil
	}
	return fault
}

// isHeader is true of "id,Q1,Q2,Q3" and ",0,1,2". A word before bare numbers, as in "Solution 0 1 2 3",
// may as well be a wrong answer, so that is a header only if the user says that there is one.
func (d *textDialect) isHeader(text string) bool {
	hasBareNumbers := false
	for field := range fieldsOf(text) {
		hasBareNumbers = hasBareNumbers || isInteger(field)
	}
	return columnsNamedBy(text) > 0 && (d.Header || !hasBareNumbers || lastWord(text) == "")
}

// labelEnd returns the length of a line's label, which ends in its last : or =. The colon in 10:30 ends none.
func labelEnd(text string) int {
	for i := len(text) - 1; i >= 0; i-- {
		isInTime := 0 < i && i < len(text)-1 && isDigit(text[i-1]) && isDigit(text[i+1])
		if text[i] == '=' || text[i] == ':' && !isInTime {
			return i + 1
		}
	}
	return 0
}

// spoiledSibling is the fault of something that stands where a board should, but is none.
func spoiledSibling(record *textRecord, start, end int) *textFault {
	text := strings.TrimLeft(record.text[start:end], " \n")
	cause := "has " + quoteText(text) + " where a board or a part of one is due"
	return record.fault(record.lineAt(end-len(text)), cause).advise("mend that, or remove it")
}

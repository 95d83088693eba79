package nqueens

// This file says what each record is: some pieces of a board, plainly a title, or else an error.
// It looks at one record alone, and leaves whatever depends on the neighbours to text_gather.go.

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
)

const maxTextGrid = 16 << 10 // squares in a row

// A textPiece has a format if it is part of a board: FormatList for numbers, FormatGrid for a row, and so on.
// Otherwise it is a title if it has a label, a border or a header if it has a text, or else a blank line.
type textPiece struct {
	format  Format
	line    int // 0 past the end of the text
	opener  byte
	label   string // in lower case
	text    string // of a lone number or a border
	numbers []int  // in a title, those of its pairs
	board   Problem
	fences  int // the commas, semicolons and bars among its numbers or squares, which tell of empty cells

	// A row, and numbers that may be one, are read both as they stand and as cells after a rank.
	cells, ranked string
	rank          int
	mayBeHeader   bool // of squares such as "c1,c2,c3"
}

func (p *textPiece) isRow() bool { return p.cells != "" || p.ranked != "" }

// A pieceReader adds the pieces of each record to those that wait to be gathered.
type pieceReader struct {
	way     Reader
	marks   string
	records recordReader
	ahead   []*textPiece
}

func (r *pieceReader) readRecord() error {
	record, err := r.records.next()
	if err != nil {
		return err
	}
	var pieces []*textPiece
	around := record.label // with the asides: brackets that hold no piece of a board
	for _, run := range record.runs {
		found, err := r.bracket(record, run)
		if err != nil {
			return err
		}
		if pieces = append(pieces, found...); found == nil {
			around += " " + run.text
		}
	}
	if pieces == nil && !record.isPart {
		pieces, err = r.line(record, around)
	} else if !textMadeOf(around, textSeparators+"()") {
		pieces, err = r.labelled(record, around, pieces)
	}
	if err == nil {
		r.ahead = append(r.ahead, pieces...)
	}
	return err
}

// form returns the pieces of a run, or nil if it has no form.
func (r *pieceReader) form(run textRun) []*textPiece {
	fences := strings.Count(run.text, ",") + strings.Count(run.text, ";") + strings.Count(run.text, "|")
	p, text := &textPiece{line: run.line, opener: run.opener, fences: fences}, strings.Trim(run.text, textSeparators)
	if numbers, rest := listOf(text, oneIf(r.way.Labelled)); len(numbers) > 1 && rest == "" || isInteger(text) {
		p.format, p.numbers = FormatList, numbers
		if len(numbers) <= 1 {
			p.text = text
		}
		r.readBits(p)
		return []*textPiece{p}
	}
	if board, isFEN := positionOf(text); isFEN {
		p.format, p.board = FormatFEN, board
		return []*textPiece{p}
	}
	var pairs []*textPiece
	for pair := range slices.Chunk(pairsOf(text), 2) {
		pairs = append(pairs, &textPiece{format: FormatList, line: run.line, opener: '(', numbers: pair})
	}
	if pairs != nil || len(text) > maxTextRecord {
		return pairs
	}
	p.format, p.cells = FormatGrid, cellsOf(text, r.marks)
	if run.opener == 0 && (p.cells == "" || strings.ContainsAny(p.cells, "01")) {
		p.rank, p.ranked = rankedCellsOf(text, r.marks)
	}
	standsAlone := widthOf(run.text) <= len("| Q |") && widthOf(strings.Trim(run.text, `| "`)) == 1
	if widthOf(p.cells) == 1 && !standsAlone {
		p.cells = "" // as in ",Q,," or "|  Q    |" or "True"
	}
	if p.cells == "" && widthOf(p.ranked) < 2 {
		p.format, p.ranked, p.board = FormatAlgebraic, "", squaresOf(text)
		if p.mayBeHeader = p.board.N > 0 && isHeader(text); p.board.N == 0 {
			return nil
		}
	}
	return []*textPiece{p}
}

// readBits gives cells to numbers that are zeros and ones, but for perhaps the first.
func (r *pieceReader) readBits(p *textPiece) {
	switch {
	case r.way.Format.isList():
	case p.text != "" && textMadeOf(p.text, "01"):
		p.cells = p.text
	case p.text == "" && !slices.ContainsFunc(p.numbers[1:], func(number int) bool { return uint(number) > 1 }):
		bits := make([]byte, len(p.numbers))
		for i, bit := range p.numbers {
			bits[i] = '0' + byte(bit)
		}
		if p.rank = p.numbers[0]; uint(p.rank) <= 1 {
			p.cells = string(bits)
		}
		if len(bits) > 2 {
			p.ranked = string(bits[1:])
		}
	}
}

// A line's label ends in : or =, or it is a log's date and time.
var lineLabel = regexp.MustCompile(`(?i)^.*(\D:|=|:\s)|^(` + stampPattern + `\s*)+`)

// line takes a record that has no piece of a board in brackets.
func (r *pieceReader) line(record textRecord, around string) ([]*textPiece, error) {
	text, asides := record.label, around[len(record.label):]
	if record.runs != nil {
		text = strings.Trim(text, "() ")
	}
	switch {
	case textMadeOf(around, textSeparators):
		return []*textPiece{{line: record.line}}, nil
	case textMadeOf(around, textSeparators+"()"):
		return []*textPiece{{line: record.line, label: "no solutions"}}, nil
	}
	found := r.form(textRun{line: record.line, text: text})
	if found != nil && (record.runs == nil || found[0].text == "" && isTitle(asides, 1)) {
		return found, nil
	}
	label := lineLabel.FindString(text[:min(len(text), maxTextTitle)])
	if found = nil; label != "" && isTitle(label+asides, 1) {
		found = r.form(textRun{line: record.line, text: text[len(label):]})
	}
	isLone := found != nil && (found[0].text != "" || widthOf(found[0].cells) == 1)
	isInTitle := len(found) == 1 && found[0].isShort() && isTitle(around, 0) // as "Best move: e4" is
	switch {
	case found != nil && !isLone && !isInTitle:
		found[0].label = strings.ToLower(label)
		return found, nil
	case len(text) <= maxTextRecord && isHeader(strings.TrimPrefix(text, "#")):
	case !isTitle(around, 0) || missingValue.MatchString(around):
		return nil, r.refuse(record.line, around)
	case word.MatchString(around):
		return []*textPiece{{line: record.line, label: strings.ToLower(around)}}, nil
	}
	return []*textPiece{{line: record.line, text: text}}, nil // a border or a header
}

// isShort reports whether p has fewer numbers or squares than any solution but the 1×1.
func (p *textPiece) isShort() bool {
	return p.format != FormatFEN && !p.isRow() && max(len(p.numbers), len(p.board.Queens)) < 4
}

var (
	word       = regexp.MustCompile(`\pL`)
	twoFields  = regexp.MustCompile(`\(\).*\pL.*\(\)`)
	bareItem   = regexp.MustCompile(`(^|,)[\s"]*[\w.-]+[\s"]*(,|$)`)
	queenLabel = regexp.MustCompile(`\b(q|queen)\b|\bqueens[\s"]*[:=(]|block|forbid`)
)

// labelled takes the pieces in a record's brackets, and what stands round them.
func (r *pieceReader) labelled(record textRecord, around string, pieces []*textPiece) ([]*textPiece, error) {
	if !isTitle(around, 1) || record.inArray && bareItem.MatchString(record.label) {
		return nil, r.refuse(record.line, around)
	}
	label, lists := strings.ToLower(around), 0
	var pairs []int
	for _, p := range pieces {
		p.label, lists = label, lists+oneIf(len(p.numbers) > 2 && p.cells == "")
		if len(p.numbers) == 2 && p.opener == '(' {
			pairs = append(pairs, p.numbers...)
		}
	}
	// One or two pairs among words belong to a title, as in "(4, 4) board".
	areFewPairs := len(pairs) == 2*len(pieces) && len(pieces) <= 2 && !record.isPart
	switch {
	case lists > 1 && twoFields.MatchString(record.label):
		return nil, textError(record.line, " has two lists that could both be boards; keep one, or give each a line")
	case pieces == nil || areFewPairs && word.MatchString(label) && !queenLabel.MatchString(label):
		return []*textPiece{{line: record.line, label: label, numbers: pairs}}, nil
	}
	return pieces, nil
}

// A number that stands alone between commas is part of a list.
var listItem = regexp.MustCompile(`(?i),[\s"]*-?[\d.]+l?[\s"]*(,|$)|^[\s"]*-?[\d.]+l?[\s"]*,\s*\S`)

// bracket returns the pieces in one bracket. It finds none in an aside, such as "[INFO]", "(2)" or "(best so far)".
func (r *pieceReader) bracket(record textRecord, run textRun) ([]*textPiece, error) {
	inside := strings.Trim(run.text, textSeparators)
	isInList := run.depth > 1 && !word.MatchString(record.label)
	switch {
	case r.way.Format == FormatJSON && !json.Valid([]byte("["+run.text+"]")):
		return nil, textError(run.line, ": %.40q is no JSON array of columns or rows", run.text)
	case inside == "" && isInList:
		return []*textPiece{{format: FormatJSON, line: run.line, opener: run.opener}}, nil // the 0×0 board
	case isInteger(inside) || widthOf(inside) <= 1: // which is the 1×1 board only where it cannot be an index
		before, after, _ := strings.Cut(record.label, "()")
		isAnnounced := textMadeOf(before, "- ") || strings.ContainsAny(before, "=:")
		isAlone := isAnnounced && textMadeOf(after, textSeparators+".")
		if !isInList && (!isAlone || !slices.Contains([]string{"0", "1", "-1", "Q", "q", "."}, inside)) {
			return nil, nil
		}
	}
	if rows := r.rowStrings(run); rows != nil {
		return rows, nil
	}
	found := r.form(run)
	isOneSquare := found != nil && found[0].board.N > 1 && len(found[0].board.Queens) == 1 // as in "(v2)"
	if found != nil && !isOneSquare {
		return found, nil
	}
	if run.inArray || !isTitle(inside, 1) || listItem.MatchString(uncounted.ReplaceAllString(inside, "?")) {
		return nil, r.refuse(run.line, inside)
	}
	return nil, nil
}

// rowStrings takes a bracket that holds a string for each row: [".Q..", "...Q", …].
func (r *pieceReader) rowStrings(run textRun) (rows []*textPiece) {
	line, rest := run.line, run.text
	for row := range strings.FieldsFuncSeq(run.text, isTextSeparator) {
		if len(rows) > maxTextGrid || widthOf(row) == 1 || cellsOf(row, r.marks) != row ||
			strings.ContainsAny(row, "01") {
			return nil
		}
		before, after, _ := strings.Cut(rest, row)
		line, rest = line+strings.Count(before, "\n"), after
		rows = append(rows, &textPiece{format: FormatGrid, line: line, opener: run.opener, cells: row})
	}
	return rows
}

// refuse says why a text is neither a board nor a title.
func (r *pieceReader) refuse(line int, text string) error {
	numbers, rest := listOf(text, 0)
	withIndex, restAfterIndex := listOf(text, 1)
	switch odd := strings.TrimLeft(text, r.marks+strings.ToUpper(r.marks)+textSeparators+"|"); {
	case !r.way.Labelled && rest != "" && len(withIndex) > 3 && restAfterIndex == "":
		const cause = " has a number set apart from the rest, which may be an index"
		return invalidText(line, cause, Reader{Format: r.way.Format, Labelled: true}).export()
	case len(numbers) > 0 && rest != "" && !strings.Contains(text, "/"):
		return textError(line, " starts as a list, but goes on with %.20q", rest)
	case len(text) > maxTextTitle:
		return titleTooLong(line)
	case strings.HasPrefix(text, "v ") || strings.HasPrefix(text+" ", "c "):
		return invalidText(line, " looks like a SAT solver's answer", Reader{Format: FormatDIMACS}).export()
	case odd != "" && strings.ContainsAny(text, "Qq♛♕"):
		mark, free, blocked := string([]rune(odd)[0]), r.way, r.way
		free.Free, blocked.Blocked = free.Free+mark, blocked.Blocked+mark
		if free.checkMarks() == nil && cellsOf(text, r.marks+strings.ToLower(mark)) != "" {
			return invalidText(line, " has the mark "+mark+", which may be free or blocked", free, blocked).export()
		}
	}
	return textError(line, ": %.40q is not a title, a row of known marks, a list of columns or squares, or FEN", text)
}

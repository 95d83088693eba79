package nqueens

// This file holds the forms that a text may take, with a function for each:
// numbers, pairs, cells, squares, FEN, a size and a header. None looks past its own text.

import (
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxTextDigits       = 9        // of a number, as MaxSize has
	maxTextGrid         = 16 << 10 // squares in a row
	maxTextItems        = 100_000  // lines or pairs in one board, or round the only one
	maxPartialAlgebraic = 100      // so that a few bytes cannot ask for a huge board
)

// fieldsOf yields the words, numbers and signs of a text. Separators, bars and brackets stand between them.
func fieldsOf(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for i := 0; i <= len(text); i++ {
			if i == len(text) || isFieldBreak(text[i]) {
				if i < len(text) && text[i] == ',' && start < i && (start == 0 || text[start-1] != ',') {
					i = max(i, start+groupedLength(text[start:]))
				}
				if start < i && !yield(text[start:i]) {
					return
				}
				start = i + 1
			}
		}
	}
}

// groupedLength returns the length of a number such as 1,234,567 at the start of a text, or 0.
func groupedLength(text string) int {
	const mostGroups = 7 // of a 64-bit number
	first, rest := cutDigits(text)
	groups := 1
	for ; len(rest) > 1 && rest[0] == ',' && isDigit(rest[1]) && groups <= mostGroups; groups++ {
		var digits string
		if digits, rest = cutDigits(rest[1:]); len(digits) != 3 {
			return 0
		}
	}
	startsWell, endsWell := first != "" && first[0] != '0' && len(first) <= 3, rest == "" || isFieldBreak(rest[0])
	if !startsWell || !endsWell || groups == 1 || groups > mostGroups {
		return 0
	}
	return len(text) - len(rest)
}

func isFieldBreak(c byte) bool { return kindOf[c]&kindBreak != 0 }

// countFields counts the fields of a text, but stops at so many.
func countFields(text string, most int) (count int) {
	for range fieldsOf(text) {
		if count++; count == most {
			break
		}
	}
	return count
}

// listOf reads whole numbers that have one kind of separator between them, and perhaps one after the last.
// It returns nil for any other text, and for one with an empty field.
// Any separator may follow so many labels at the start, as one does the index of "3;1 3 0 2".
func listOf(text string, labels int) (numbers []int) {
	text = trimLeft(strings.TrimPrefix(trimLeft(text, kindSpace), "|"), kindSpace)
	var usual, before byte // separators
	for i := 0; i < len(text) && len(numbers) <= maxTextList; {
		number, end := numberAt(text, i)
		if end == i || before != usual {
			return nil
		}
		after, next := separatorAt(text, end)
		if next < len(text) && after == 0 || next == len(text) && strings.Contains(text[min(end+1, next):], `""`) {
			return nil
		}
		if len(numbers) <= labels {
			usual = after
		}
		if numbers == nil {
			numbers = make([]int, 0, min(strings.Count(text, string(rune(after))), len(text)/2, maxTextList)+1)
		}
		numbers, before, i = append(numbers, number), after, next
	}
	return numbers
}

// numberAt reads a whole number, such as -1, 03 or 3.00. If there is none, it ends where it starts.
func numberAt(text string, start int) (number, end int) {
	first := start + oneIf(text[start] == '-')
	for end = first; end < len(text) && isDigit(text[end]); end++ {
		number = 10*number + int(text[end]-'0')
	}
	if end == first || end-first > maxTextDigits {
		return 0, start
	}
	if strings.HasPrefix(text[end:], ".0") {
		end = len(text) - len(strings.TrimLeft(text[end+1:], "0"))
	}
	return number * (1 - 2*(first-start)), end
}

// separatorAt returns the kind of separator that follows a number, or 0 if there is none, or an empty field.
// NumPy's "1. 3. 0. 2." is separated by its points, which tells it from the numbered list "1. 1 3 0 2".
func separatorAt(text string, start int) (kind byte, end int) {
	for end = start; end < len(text); end++ {
		switch c := text[end]; {
		case c == ' ' || c == '\n' || c == '"':
			kind = max(kind, ' ')
		case c == '.' && end == start && (end+1 == len(text) || text[end+1] < '0'):
			kind = c
		case c != ',' && c != ';' && c != '|':
			return kind, end
		case kind > ' ' && kind != '.':
			return 0, end
		default:
			kind = c
		}
	}
	return kind, end
}

// isNumber is true of any number that a program might print, whole or not.
func isNumber(field string) bool {
	digits, rest := cutDigits(strings.TrimPrefix(field, "-"))
	if digits == "" || rest == "" {
		return digits != ""
	}
	if rest[0] == ',' {
		return groupedLength(field) == len(field)
	}
	_, rest = cutDigits(strings.TrimPrefix(rest, "."))
	return rest == "" || hasPrefixFold(rest, "e") && isInteger(strings.TrimPrefix(rest[1:], "+"))
}

// isOrdinal is true of "#1" and "# 10", which are too short to be rows of any use, though # and 1 are marks.
func isOrdinal(text string) bool {
	number, hasSign := strings.CutPrefix(text, "#")
	number = strings.TrimPrefix(number, " ")
	return hasSign && len(number) <= 2 && isInteger(number)
}

// digitsOf reads a list that has nothing between its columns, as 2413 has.
func digitsOf(text string) []int {
	if digits, rest := cutDigits(text); rest != "" || len(digits) < 4 || len(digits) > maxTextDigits {
		return nil
	}
	columns := make([]int, len(text))
	for i := range columns {
		columns[i] = int(text[i] - '0')
	}
	return columns
}

// pairsOf reads the numbers of two or more pairs that have no brackets, such as "0,1 1,3" or "0,1; 1,3".
func pairsOf(text string) (numbers []int) {
	for text != "" && len(numbers) <= 2*maxTextItems {
		row, comma := numberAt(text, 0)
		if comma == 0 || comma+1 >= len(text) || text[comma] != ',' {
			return nil
		}
		col, end := numberAt(text, comma+1)
		rest := trimLeft(text[end:], kindSeparator)
		isParted := rest == "" || strings.ContainsAny(text[end:len(text)-len(rest)], " \n;")
		if end == comma+1 || !isParted || min(row, col) < 0 {
			return nil
		}
		numbers, text = append(numbers, row, col), rest
	}
	if len(numbers) < 4 {
		return nil
	}
	return numbers
}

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

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

func widthOf(cells string) int { return utf8.RuneCountInString(cells) }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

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

// squareOf reads a chess square such as b4, with its rank in Row and its file, from 1, in Col.
// If it may name its piece, a Q before the file is that piece.
func squareOf(name string, mayNamePiece bool) (square Square, isSquare bool) {
	name = strings.TrimPrefix(strings.TrimPrefix(name, "♛"), "♕")
	letters := 0
	for letters < len(name) && isLetter(name[letters]) {
		letters++
	}
	file, rank := name[:letters], name[letters:]
	if mayNamePiece && len(file) > 1 && hasPrefixFold(file, "q") {
		file = file[1:]
	}
	if file == "" || len(file) > len("zzz") || !isInteger(rank) || len(rank) > maxTextDigits {
		return square, false
	}
	square.Row, _ = strconv.Atoi(rank)
	for _, letter := range []byte(file) {
		square.Col = square.Col*len(textLetters) + int(letter|0x20-'a') + 1
	}
	return square, square.Row > 0
}

// squaresOf puts chess squares on the smallest board that holds them. It returns no queens for any other text.
func squaresOf(text string) (p Problem) {
	if text = trimSeparators(text); text == "" || !isDigit(text[len(text)-1]) {
		return p
	}
	mayNamePiece := countFields(text, maxPartialAlgebraic+1) <= maxPartialAlgebraic // so small a board has no file qa
	for name := range strings.FieldsFuncSeq(text, isTextSeparator) {
		square, isSquare := squareOf(name, mayNamePiece)
		if !isSquare {
			return Problem{}
		}
		p.N, p.Queens = max(p.N, square.Row, square.Col), append(p.Queens, square)
	}
	for i, q := range p.Queens {
		p.Queens[i] = Square{p.N - q.Row, q.Col - 1}
	}
	return p
}

var fenState = regexp.MustCompile(`(?i)^[wb] [kq-]+ (-|[a-z]\d)( \d+ \d+)?$`)

// positionOf reads FEN that holds only queens. Numbers and slashes alone may be a date,
// so they need the game's state after them, unless FEN is expected.
func positionOf(text string, isExpected bool) (p Problem, isFEN bool) {
	ranks, state, _ := strings.Cut(text, " ")
	if strings.IndexFunc(ranks, func(c rune) bool { return (c < '/' || c > '9') && c != 'Q' && c != 'q' }) >= 0 {
		return p, false
	}
	isPlain := state == "" && strings.Contains(ranks, "/") && (isExpected || strings.ContainsAny(ranks, "Qq"))
	if !isPlain && (strings.IndexAny(state, "wbWB") != 0 || !fenState.MatchString(state)) {
		return p, false
	}
	p.N = strings.Count(ranks, "/") + 1
	row := 0
	for rank := range strings.SplitSeq(ranks, "/") {
		col := 0
		for i := 0; i < len(rank) && col <= p.N; {
			if empties, end := numberAt(rank, i); end > i {
				col, i = col+empties, end
			} else if isDigit(rank[i]) {
				return p, false
			} else {
				p.Queens, col, i = append(p.Queens, Square{row, col}), col+1, i+1
			}
		}
		if row++; col != p.N {
			return p, false
		}
	}
	return p, true
}

// sizeOf reads a line that is nothing but a size, such as "n = 8" or "Board size: 8".
func sizeOf(text string) (n int, isSize bool) {
	text = trimSeparators(text)
	for _, name := range [...]string{"n", "size", "board size"} {
		if hasPrefixFold(text, name) {
			value := strings.TrimLeft(text[len(name):], textSeparators+"=:")
			digits, rest := cutDigits(value)
			if digits != "" && len(name)+len(value) < len(text) && textMadeOf(rest, textSeparators+".:") {
				n, _ = strconv.Atoi(digits) // the greatest int, if it is too large
				return n, true
			}
		}
	}
	return 0, false
}

// columnsNamedBy returns how many columns a header names in turn, or 0 if the text is no header.
// Headers look like "a b c d", "abcd", "| | 1 | 2 |" and "id,Q1,Q2,Q3,Q4".
func columnsNamedBy(text string) int {
	var buffer [32]int
	places, letters, others, stem := buffer[:0], 0, 0, ""
	for name := range fieldsOf(text) {
		start := len(name)
		for start > 0 && isDigit(name[start-1]) {
			start--
		}
		switch {
		case start < len(name) && len(places) > 0 && name[:start] != stem || len(name)-start > maxTextDigits:
			return 0
		case start < len(name):
			place, _ := strconv.Atoi(name[start:])
			places, stem = append(places, place), name[:start]
		case hasPrefixFold(textLetters[letters:], name):
			letters += len(name)
		default:
			others++
		}
	}
	switch {
	case len(places) == 0 && others == 0 && letters > 1:
		return letters
	case countsColumns(places) && (places[0] < places[1] || stem == "") && (others == 0 || len(places) > 2):
		return len(places)
	}
	return 0
}

// countsColumns reports whether numbers count up from 0 or 1, or down to it.
func countsColumns(numbers []int) bool {
	for i := 1; i < len(numbers); i++ {
		if step := numbers[1] - numbers[0]; numbers[i] != numbers[i-1]+step || step != 1 && step != -1 {
			return false
		}
	}
	return len(numbers) > 1 && uint(slices.Min(numbers)) <= 1
}

package nqueens

// This file holds the forms that a text may take, with a function for each:
// numbers, pairs, squares, FEN, a size and a header. Rows are in text_form_row.go.
// None looks past its own text.

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	maxTextDigits       = 9        // of a number, as MaxSize has
	maxTextGrid         = 16 << 10 // squares in a row
	maxPartialAlgebraic = 100      // so that a few bytes cannot ask for a huge board
)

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
		if len(numbers) < labels && strings.HasPrefix(text[end:], ")") {
			end++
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
		case start < len(name) && strings.ContainsAny(name[:start], textDigits):
			return 0 // as 0.1 is no name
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

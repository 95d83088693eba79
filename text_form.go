package nqueens

// This file holds the forms that a run may take, with a function for each:
// numbers, pairs, cells, squares, FEN and a header. What is none of those may be a title.

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxTextDigits       = 9   // of a number, as MaxSize has
	maxPartialAlgebraic = 100 // so that a few bytes cannot ask for a huge board
)

// listOf reads whole numbers that have one kind of separator between them, and returns the text that is left.
// Any separator may follow so many labels at the start, as one does the index of "3;1 3 0 2".
func listOf(text string, labels int) (numbers []int, rest string) {
	text = strings.Trim(text, textSeparators+"|")
	var usual, before byte // separators
	for i := 0; i < len(text) && len(numbers) <= maxTextList; {
		number, end := numberAt(text, i)
		after, next := separatorAt(text, end)
		if end == i || after == 0 && next < len(text) || before != usual {
			return numbers, text[i:]
		}
		if len(numbers) <= labels {
			usual = after
		}
		if numbers == nil {
			numbers = make([]int, 0, min(strings.Count(text, string(rune(after))), len(text)/2, maxTextList)+1)
		}
		numbers, before, i = append(numbers, number), after, next
	}
	return numbers, ""
}

// numberAt reads a whole number, such as -1, 03 or 3.00. If there is none, it ends where it starts.
func numberAt(text string, start int) (number, end int) {
	first := start + oneIf(text[start] == '-')
	for end = first; end < len(text) && '0' <= text[end] && text[end] <= '9'; end++ {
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

var barePairs = regexp.MustCompile(`^(\d{1,9},\d{1,9}([\s,;]+|$)){2,}$`)

// pairsOf reads the numbers of several pairs, such as "0,1 1,3".
func pairsOf(text string) []int {
	if len(text) > maxTextBytes>>7 || !barePairs.MatchString(text) { // which is longer than the most pairs
		return nil
	}
	numbers, _ := listOf(strings.Join(strings.FieldsFunc(text, isTextSeparator), " "), 0)
	return numbers
}

var truthValues = strings.NewReplacer("true", "1", "false", "0")

// cellsOf returns a mark for each square of a row, with a space for an empty box, or "" if it has any other mark.
func cellsOf(text, marks string) string {
	if strings.ContainsAny(text, "eE") && !strings.Contains(marks, "e") {
		text = truthValues.Replace(strings.ToLower(text))
	}
	cells := make([]byte, 0, len(text))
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
			cells, known, emptyBox = append(cells, string(c)...), c, -1
		default:
			return ""
		}
	}
	return string(cells)
}

func widthOf(cells string) int { return utf8.RuneCountInString(cells) }

func isTextSeparator(c rune) bool { return c == ' ' || c == '\n' || c == '"' || c == ',' || c == ';' }

var rankLabel = regexp.MustCompile(`^[\s|"]*(\d{1,5}|[a-zA-Z]\b)`)

// rankedCellsOf is cellsOf for a row that has a number or a letter on its left.
func rankedCellsOf(text, marks string) (rank int, cells string) {
	match := rankLabel.FindStringSubmatch(text)
	if match == nil {
		return 0, ""
	}
	rank, err := strconv.Atoi(match[1])
	if err != nil {
		rank = int(match[1][0])
	}
	return rank, cellsOf(text[len(match[0]):], marks)
}

// squaresOf puts chess squares on the smallest board that holds them. It returns no queens for any other text.
func squaresOf(text string) (p Problem) {
	names := strings.FieldsFunc(strings.ToLower(text), isTextSeparator)
	for _, name := range names {
		name = strings.TrimLeft(name, "♛♕")
		file := strings.TrimRight(name, textDigits)
		rank, err := strconv.Atoi(name[len(file):])
		if len(file) > 1 && len(names) <= maxPartialAlgebraic {
			file = strings.TrimPrefix(file, "q") // the piece, as so small a board has no file qa
		}
		if err != nil || rank == 0 || file == "" || len(file) > len("zzz") || !textMadeOf(file, textLetters) {
			return Problem{}
		}
		col := 0
		for _, letter := range file {
			col = col*len(textLetters) + int(letter-'a') + 1
		}
		p.N, p.Queens = max(p.N, rank, col), append(p.Queens, Square{rank, col - 1})
	}
	for i, q := range p.Queens {
		p.Queens[i].Row = p.N - q.Row
	}
	return p
}

var fenState = regexp.MustCompile(`(?i)^[wb] [kq-]+ (-|[a-z]\d)( \d+ \d+)?$`)

// positionOf reads FEN that holds only queens. Numbers and slashes alone may be a date, and need the game's state.
func positionOf(text string) (p Problem, isFEN bool) {
	ranks, state, _ := strings.Cut(text, " ")
	isPlain := state == "" && strings.Contains(ranks, "/") && strings.ContainsAny(ranks, "Qq")
	if !textMadeOf(ranks, textDigits+"/Qq") || !isPlain && !fenState.MatchString(state) {
		return p, false
	}
	p.N = strings.Count(ranks, "/") + 1
	row := 0
	for rank := range strings.SplitSeq(ranks, "/") {
		col := 0
		for i := 0; i < len(rank) && col <= p.N; {
			if empties, end := numberAt(rank, i); end > i {
				col, i = col+empties, end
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

// isHeader reports whether a text names columns in turn: "Q1,Q2,Q3", "a b c" or "| | 1 | 2 |".
func isHeader(text string) bool {
	names := strings.FieldsFunc(strings.ToLower(text), func(c rune) bool { return isTextSeparator(c) || c == '|' })
	var places []int
	for _, name := range names {
		place, err := strconv.Atoi(strings.TrimPrefix(name, strings.TrimRight(names[0], textDigits)))
		if file := squaresOf(name + "1"); err != nil && file.N > 0 && textMadeOf(name, textLetters) {
			place, err = file.Queens[0].Col, nil
		}
		if places = append(places, place); err != nil {
			return false
		}
	}
	return countsColumns(places) && (places[0] < places[1] || !strings.ContainsAny(text, textDigits))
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

// stampPattern matches a date or a time.
const stampPattern = `(\d{4}[-/.]\d\d[-/.]\d\dt?|\d\d?[-/.](\d\d?|[a-z]{3})[-/.]\d{4}|` +
	`(\d\d? )?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*( \d\d?,?)? \d{4}|` +
	`\d\d?:\d\d(:\d\d([.,]\d+)?)?(z| ?[-+]\d\d:?00)?)`

var (
	// These count as neither words nor numbers: a date, a time, "1,234,567", "0.5s", "NaN" and "int64".
	uncounted = regexp.MustCompile(stampPattern + `|\b(\d{1,3}(,\d{3})+|[\d.]+([nµm]?s|st|nd|rd|th)|` +
		`true|false|nan?|nil|none|null|int\d+)\b`)
	// A number takes all that clings to it, as in "1/92" and "b4". A word may end as "array1d" or "x =" does.
	titleToken = regexp.MustCompile(`[a-z]{4,}\w*|[a-z_]*\d+([.:/×-]+\d+|\w+)*|\pL+("? *[:=])?`)
	// Three numbers or squares in a row, or a queen among dots, are part of a board whatever words stand by.
	boardLike = regexp.MustCompile(`\b([a-z]?\d+(\.\d+)?[\s,;|-]+){2}[a-z]?\d+\b|` +
		`(^|\W)([._·] ?)+(q\b|[♛♕])|(\bq|[♛♕])( ?[._·]){2}`)
	// A program prints these for a board or a column that it lacks.
	missingValue = regexp.MustCompile(`(?i)(^|[:=,;]|\d)[\s"()]*\b(nan?|n/a|nil|none|null|undefined)[\s"]*([,;\d]|$)`)
)

// isTitle reports whether a text may be skipped: it has no fewer words than numbers, less so many spare numbers.
// It errs towards "no", as a board that is skipped is lost in silence.
func isTitle(text string, spare int) bool {
	if len(text) > maxTextTitle {
		return false
	}
	text = strings.ToLower(text)
	if repeatsAWord(text) {
		return false
	}
	text = uncounted.ReplaceAllString(text, " ")
	words, numbers := 0, 0
	for _, token := range titleToken.FindAllString(text, -1) {
		if digit := strings.IndexAny(token, textDigits); 0 <= digit && digit <= len("zzz") {
			numbers++
		} else if isWord(token) {
			words++
		}
	}
	hasOnlyMarks := words+spare == 0 && !textMadeOf(text, textSeparators+"()-=+*#~_|:./\\<>…")
	return numbers <= words+spare && !hasOnlyMarks && !boardLike.MatchString(text)
}

// isWord is false of a lone letter, and of a row in unknown marks, such as "eeqe" or "xkxx".
func isWord(token string) bool {
	letters := len(slices.Compact(slices.Sorted(slices.Values([]rune(token)))))
	return letters > 2 || letters == 2 && widthOf(token) < 4
}

// repeatsAWord finds cells that are words, as in "empty queen empty empty" or "None, None".
func repeatsAWord(text string) bool {
	fields := strings.FieldsFunc(text, isTextSeparator)
	for i := 1; i < len(fields); i++ {
		if fields[i] == fields[i-1] && textMadeOf(fields[i], textLetters) {
			return true
		}
	}
	return false
}

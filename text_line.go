package nqueens

// This file tells what one line is, whatever its neighbours are.
// Lines come folded by foldTextRune: in lower case, and with q for every kind of queen.

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

const (
	textSeparators = " \t\n,;"
	textOpeners    = "[({"
	textClosers    = "])}"
	textQuotes     = "\"'`"
	textMarks      = ".-_q#" + textLooseMarks
	textLooseMarks = "x*o" // queens in some programs' output, and other squares in others'

	maxTextTitle = 1000 // bytes
)

func isTextSeparator(r rune) bool {
	return r == ' ' || r == ',' || r == '\t' || r == '\n' || r == ';'
}

func isTextDigit(r rune) bool { return '0' <= r && r <= '9' }

// textMadeOf reports whether s has no characters but the given ones.
func textMadeOf(s, chars string) bool { return strings.Trim(s, chars) == "" }

// textWithout returns s with the given characters taken out.
func textWithout(s, chars string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(chars, r) {
			return -1
		}
		return r
	}, s)
}

// parseTextNumbers returns the numbers of a line that holds nothing else, or nil.
// They may be written as floats. A gap between commas is a missing number, not a separator.
func parseTextNumbers(s string) []int {
	if !textMadeOf(s, "0123456789-.e+"+textSeparators) {
		return nil
	}
	for _, gap := range []string{",,", ", ,", ";;"} {
		if strings.Contains(strings.TrimRight(s, textSeparators), gap) {
			return nil
		}
	}
	count, dotted := 0, 0
	for field := range strings.FieldsFuncSeq(s, isTextSeparator) {
		if !strings.ContainsFunc(field, isTextDigit) {
			return nil
		}
		if count++; strings.HasSuffix(field, ".") {
			dotted++
		}
	}
	if count == 0 || dotted > 0 && dotted < count { // "1. 1 3 0 2" starts with its ordinal
		return nil
	}
	for _, mark := range []string{",", ";"} { // so does "3;1 3 0 2"
		if marks := strings.Count(strings.Trim(s, textSeparators), mark); marks == 1 && count > 2 && !strings.Contains(s, "\n") {
			return nil
		}
	}
	numbers := make([]int, 0, count)
	for field := range strings.FieldsFuncSeq(s, isTextSeparator) {
		number, err := strconv.Atoi(field)
		if err != nil {
			float, err := strconv.ParseFloat(field, 64)
			if number = int(float); err != nil || float64(number) != float || count == 1 {
				return nil
			}
		}
		numbers = append(numbers, number)
	}
	return numbers
}

// A textRow is a row of a grid.
type textRow struct {
	line    int
	cells   string // a mark a square: one of textMarks, a digit, or a space for a blank cell in a box
	label   string // the row's number or letter, if it has one
	numeric bool   // zeros and ones that might be a list of columns instead
}

// parseTextRow reads a row of marks, with any spaces, borders and labels.
func parseTextRow(s string) (row textRow, ok bool) {
	if len(s) > 16*maxTextGrid {
		cells := textWithout(s, "| ")
		return textRow{cells: cells}, len(cells) > maxTextGrid && textMadeOf(cells, textMarks+"01") // to be refused for its size
	}
	s = strings.Trim(s, " \t")
	label, rest := "", s
	if left := textRowLabel().FindStringSubmatch(s); left != nil {
		label, rest = left[1], s[len(left[0]):]
	}
	// Beside zeros and ones, only a frame shows that a number is a label.
	if matrix, framed := strings.CutPrefix(strings.TrimSpace(rest), "|"); framed && label != "" {
		if matrix = strings.TrimSuffix(matrix, "|"); !strings.Contains(matrix, "|") {
			if cells, ok := parseTextCells(matrix, "01"); ok && len(cells) > 1 {
				return textRow{cells: cells, label: label}, true
			}
		}
	}
	inner := strings.TrimRight(strings.TrimSuffix(rest, "|"), " \t")
	if unlabelled := strings.TrimRightFunc(inner, isTextDigit); unlabelled != inner {
		if right := inner[len(unlabelled):]; label == "" || label == right {
			label, rest = right, unlabelled
		}
	}
	cells, ok := parseTextCells(rest, textMarks)
	if ok && (label == "" || len(cells) > 1) {
		return textRow{cells: cells, label: label}, true
	}
	if cells, ok = parseTextCells(s, "0qx"); !ok {
		cells, ok = parseTextCells(s, "01")
	}
	return textRow{cells: cells}, ok
}

// parseTextCells returns the marks of a row that has no labels.
func parseTextCells(s, marks string) (cells string, ok bool) {
	if !textMadeOf(s, marks+"|"+textSeparators) {
		return "", false
	}
	var row strings.Builder
	boxes := strings.Split(s, "|")
	for i, box := range boxes {
		if box = textWithout(box, textSeparators); box == "" && i > 0 && i < len(boxes)-1 {
			box = " "
		}
		row.WriteString(box)
	}
	// A lone mark among commas or tabs, or in a wide box, has blank squares beside it.
	blanks := len(s) - len(textWithout(s, ",;\t"))
	return row.String(), row.Len() > 1 || row.Len() == 1 && blanks < 2 && len(s) <= len("|  q  |")
}

// mayBeRule reports whether the row could as well be a line drawn across the page.
func (row textRow) mayBeRule() bool {
	return strings.Contains("-_*#", row.cells[:1]) && textMadeOf(row.cells, row.cells[:1])
}

// isTextRule reports whether s is a border, or letters or digits that head the columns.
func isTextRule(s string) bool {
	if textMadeOf(s, "-=+|:~_*#/\\"+textQuotes+textSeparators) {
		return true
	}
	names := textWithout(s[:min(len(s), maxTextTitle)], "|"+textSeparators)
	var files []byte
	for col := 0; len(files) < len(names); col++ {
		files = appendFileName(files, col)
	}
	return len(names) > 1 && names == string(files) ||
		len(s) > 2 && (strings.HasPrefix("0123456789", s) || strings.HasPrefix("123456789", s))
}

// hasTextWord reports whether s has a word. A run of letters like "eqee" is more likely a row.
func hasTextWord(s string) bool {
	var last rune
	for _, r := range s {
		switch {
		case !unicode.IsLetter(r):
			last = 0
		case r > unicode.MaxLatin1 || last != 0 && r != last && r != 'q':
			return true
		case r != 'q':
			last = r
		}
	}
	return false
}

// lazyPattern spares a program that reads no text the millisecond that compiling these takes.
func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	// textHeading matches the titles that have no word: "3:", "-- 3 --", "n = 8", "8x8".
	textHeading = lazyPattern(`^(\d+[:.)]|([-=*]{2,}|#+) ?\d+:?( ?[-=#*]+)?|[#% ]*(n ?[=:] ?\d+|\d+ ?[x×] ?\d+)[:;,]?)$`)
	// textRowLabel matches the number or letter that starts a row.
	textRowLabel = lazyPattern(`^\|?\s*(\d+|[a-n]\b)`)
	// textBold matches a label in a Markdown table.
	textBold = lazyPattern(`\*\*(\d+|[a-n])\*\*`)
	// textOrdinal matches the number of a line, as in "1. ", "1) " and "[1] ".
	textOrdinal = lazyPattern(`^(\d+\.|\(?\d+\)|\[\d+\])\s+([^\d\s]|\d+[^.\d]|\d+$)`)
	// textCellBrackets matches a row like "[ ][q][ ][ ]".
	textCellBrackets = lazyPattern(`^(\[ ?.? ?\] ?){2,}$`)
	// textThousands matches a count like "14,200".
	textThousands = lazyPattern(`^[1-9]\d{0,2}(,\d{3})+$`)
	// textStamps matches the numbers that titles have and boards do not: dates, times, versions and hashes.
	textStamps = lazyPattern(`\d{4}[-/]\d\d[-/]\d\d|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?:\d\d(:\d\d)?|\d+(\.\d+){1,2}\b[^.,]|[0-9a-f]{12,}`)
	// textBoardSigns matches what gives a board away among words.
	textBoardSigns = lazyPattern(strings.Join([]string{
		`\d+([^\pL\d]+\d+){3}`,                                  // four numbers in a row
		`(\d+\D+){7}\d`,                                         // eight anywhere
		`(\bq?[a-z]\d+\b[^\pL\d]*){4}`,                          // four squares
		`[-._*] ?q ?[-._*]|\| ?q ?\|`,                           // a queen between marks,
		`([-._*] ?){3}q\b|\bq( ?[-._*]){3}`,                     // or beside three
		`[:=]\s*((\d+|\S)[ ,]+){3}(\d+|\S)\b`,                   // a list with a slip in it
		`(\b(true|false)\b\W*){4}|\b(none|null|nil|nan) ?[,\]]`, // other languages' values
		`(\d*q\d*/){3}`,                                         // FEN
		`solution( #?\d+)? ?[:=] ?\d{4,}$`,                      // columns with nothing between them
	}, "|"))
)

// hasTextBoard reports whether s seems to hold a board, and so must not be skipped.
func hasTextBoard(s string) bool {
	return len(s) > maxTextTitle || textBoardSigns().MatchString(textStamps().ReplaceAllString(s, " t "))
}

// isTextTitle reports whether s is safe to skip: words or a date, with no sign of a board.
func isTextTitle(s string) bool {
	return !hasTextBoard(s) && (hasTextWord(s) || textMadeOf(textStamps().ReplaceAllString(s, ""), textSeparators))
}

// plainTextLine takes off what a row may be dressed in: quotes, bold labels, or brackets round each cell.
func plainTextLine(s string) string {
	switch data := strings.Trim(s, " \t"); {
	case len(data) < 3 || len(data) > 16*maxTextGrid:
		return s
	case strings.Contains(textQuotes, data[:1]) && !textMadeOf(data, textQuotes):
		return textWithout(data, textQuotes)
	case data[0] == '|':
		return textBold().ReplaceAllString(data, "$1")
	case textCellBrackets().MatchString(data):
		return strings.NewReplacer("] [", "|", "][", "|", "[", "|", "]", "|").Replace(data)
	}
	return s
}

// cutTextLabel splits off what introduces a board on its own line, as in
// "solution 1: 1 3 0 2", "q = [2, 4, 1, 3]", "3) 1 3 0 2" and "array([1, 3, 0, 2])".
func cutTextLabel(s string) (label, rest string) {
	cut := strings.LastIndexAny(s, ":=") + 1
	if at := textOrdinal().FindStringSubmatchIndex(s[:min(len(s), 20)]); cut == 0 && at != nil {
		cut = at[4]
	}
	if i := strings.IndexAny(s[cut:], textOpeners); i > 0 && hasTextWord(s[cut:cut+i]) && !hasTextWord(s[cut+i:]) {
		cut += i
	}
	return s[:cut], strings.TrimLeft(s[cut:], " \t")
}

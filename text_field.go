package nqueens

// This file holds what the reader knows of single bytes, and cuts a text into fields.

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	textSeparators = " \n\",;"
	textOpeners    = "[({"
	textClosers    = "])}"
	textBrackets   = textOpeners + textClosers
	textDigits     = "0123456789"
	textLetters    = "abcdefghijklmnopqrstuvwxyz"
)

// A byteKinds is a set of the kinds of byte that the reader asks about, which one look at a table answers.
type byteKinds uint8

const (
	kindSpace     byteKinds = 1 << iota // or a quotation mark, which only ever wraps what is read
	kindComma                           // or a semicolon
	kindBar                             // which frames a row, or parts its squares
	kindBracket                         // of any shape
	kindRule                            // such as - and =, which borders are drawn in
	kindNotPlain                        // plainRune must look at it
	kindSeparator = kindSpace | kindComma
	kindBreak     = kindSeparator | kindBar | kindBracket // stands between two fields
)

var kindOf = func() (table [256]byteKinds) {
	for c := range table {
		if c < ' ' || c > '~' || c == '\'' || c == '`' {
			table[c] = kindNotPlain
		}
	}
	for kind, chars := range map[byteKinds]string{
		kindSpace: " \n\"", kindComma: ",;", kindBar: "|", kindBracket: textBrackets, kindRule: `-=+*#~_:/\<>`,
	} {
		for _, c := range chars {
			table[c] |= kind
		}
	}
	return table
}()

// kindsIn returns all the kinds of byte that a text has.
func kindsIn(text string) (kinds byteKinds) {
	for i := range len(text) {
		kinds |= kindOf[text[i]]
	}
	return kinds
}

// trimLeft drops the bytes of some kinds from the start of a text.
func trimLeft(text string, kinds byteKinds) string {
	for text != "" && kindOf[text[0]]&kinds != 0 {
		text = text[1:]
	}
	return text
}

func trimSeparators(text string) string {
	text = trimLeft(text, kindSeparator)
	for text != "" && kindOf[text[len(text)-1]]&kindSeparator != 0 {
		text = text[:len(text)-1]
	}
	return text
}

// textMadeOf reports whether s has no characters but the given ones.
func textMadeOf(s, chars string) bool { return strings.TrimLeft(s, chars) == "" }

func isTextSeparator(c rune) bool { return c == ' ' || c == '\n' || c == '"' || c == ',' || c == ';' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// cutDigits returns the digits that a text starts with, and the rest.
func cutDigits(text string) (digits, rest string) {
	end := 0
	for end < len(text) && isDigit(text[end]) {
		end++
	}
	return text[:end], text[end:]
}

func isInteger(s string) bool {
	digits, rest := cutDigits(strings.TrimPrefix(s, "-"))
	return digits != "" && rest == ""
}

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

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

func widthOf(cells string) int { return utf8.RuneCountInString(cells) }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isInWord(c rune) bool { return unicode.IsLetter(c) || c == '_' }

// lastWord returns the last word of a text in lower case, or "" if it has none.
func lastWord(text string) string {
	text = strings.TrimRightFunc(text, func(c rune) bool { return !unicode.IsLetter(c) })
	return strings.ToLower(text[len(strings.TrimRightFunc(text, isInWord)):])
}

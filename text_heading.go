package nqueens

// This file follows the numbered headings of a text, such as "Solution 1" and "Solution 2".
// If the first board stood under the first of them, each of the others must have a board too.

import (
	"strconv"
	"strings"
	"unicode"
)

type headingSeries struct {
	words    string
	number   int         // of the latest heading
	hasBoard bool        // a board has come, so the words are settled
	owing    *textRecord // a heading that has had no board yet
}

// headingOf reads the words and the number that a line starts with, as in "--- Solution #2 ---" or "Case 2 of 5:".
// A number that a word follows is a quantity, as in "Took 2 ms".
func headingOf(text string) (words string, number int, isHeading bool) {
	text = strings.TrimLeftFunc(text, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) })
	rest := strings.TrimLeftFunc(text, func(c rune) bool { return unicode.IsLetter(c) || c == ' ' })
	words = strings.TrimSpace(text[:len(text)-len(rest)])
	digits, after := cutDigits(strings.TrimLeft(rest, " #"))
	isFraction := len(after) > 1 && after[0] == '.' && isDigit(after[1])
	after = strings.TrimLeft(after, " ")
	isQuantity := isFraction || after != "" && isLetter(after[0]) && !hasPrefixFold(after, "of ")
	if words == "" || digits == "" || len(digits) > maxTextDigits || isQuantity {
		return "", 0, false
	}
	number, _ = strconv.Atoi(digits)
	return words, number, true
}

// note takes a line, or nil for a blank one. It returns an earlier heading that is now known to have no board, or nil.
func (s *headingSeries) note(line *textRecord) (unanswered *textRecord) {
	if s.hasBoard && s.words == "" || line == nil || line.startsAtCut {
		return nil
	}
	words, number, isHeading := headingOf(line.text)
	isOurs := isHeading && strings.EqualFold(words, s.words)
	switch {
	case !s.hasBoard && isHeading && number <= 1:
		s.words, s.number = words, number
	case !s.hasBoard && isOurs:
		s.words = "" // these count something else, such as the generations of a search
	case isOurs && number == s.number+1:
		unanswered, s.owing, s.number = s.owing, line, number
	}
	return unanswered
}

// answer notes a board, right or wrong.
func (s *headingSeries) answer() { s.hasBoard, s.owing = true, nil }

func unansweredHeading(heading *textRecord) textReading {
	fault := heading.fault(heading.line, "is a heading like that of the first board, but has no board")
	return textReading{line: heading.line, fault: fault.advise("add the board, or remove the heading")}
}

package nqueens

// This file decodes a text, and hands it to the reader of the language that it opens in.

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// readText yields what a text holds, until yield returns false or the reading cannot go on.
func readText(way Reader, r io.Reader, wish textWish, yield func(textReading) bool) error {
	if err := cmp.Or(way.Format.check(), way.checkMarks()); err != nil {
		return err
	}
	if r = transform.NewReader(r, unicode.BOMOverride(transform.Nop)); wish != wantsBoards {
		r = &meteredText{in: r}
	}
	text, isGuess := bufio.NewReaderSize(r, textBuffer), way.Format == FormatAuto
	switch {
	case way.Format == FormatDIMACS:
		return readModels(text, way.Skip, yield)
	case way.Format == FormatSVG || isGuess && opensPicture(text):
		return readPicture(text, yield)
	case (isGuess || way.Format == FormatJSON) && opensJSONProblem(text, wish):
		return readJSON(text, yield)
	case isGuess && opensStatements(text):
		return readStatements(text, yield)
	}
	return readBoards(way, text, wish, yield)
}

// openingLines yields the lines at the start of a text that are not blank, plain and in lower case, and leaves
// them unread. It waits for each only when it is asked for, so that a stream of boards is not held back.
func openingLines(text *bufio.Reader) iter.Seq[string] {
	return func(yield func(string) bool) {
		for from, err := 0, error(nil); err == nil; {
			var data []byte
			data, err = peekLine(text, from) // an error will come again
			from += len(data)
			if line := strings.ToLower(strings.TrimSpace(plainText(string(data)))); line != "" && !yield(line) {
				return
			}
		}
	}
}

func opensPicture(text *bufio.Reader) bool {
	for line := range openingLines(text) {
		return strings.HasPrefix(line, "<?xml") || strings.HasPrefix(line, "<svg")
	}
	return false
}

// opensJSONProblem reports whether a text opens with a JSON object that is meant for a problem.
// Among boards, other objects are labels, as {"q": [1, 3, 0, 2]} is.
func opensJSONProblem(text *bufio.Reader, wish textWish) bool {
	var opening strings.Builder
	depth := 0
	for line := range openingLines(text) {
		opening.WriteString(line)
		if depth += strings.Count(line, "{") - strings.Count(line, "}"); depth <= 0 || opening.String()[0] != '{' {
			break
		}
	}
	object := opening.String()
	fields, isBrace := strings.CutPrefix(object, "{")
	if !isBrace || strings.IndexAny(strings.TrimSpace(fields), `"}`) != 0 {
		return false
	}
	hasSquares := strings.Contains(object, `"row"`) || strings.Contains(object, `"blocked"`)
	return wish == wantsProblem || hasSquares || new(Problem).UnmarshalJSON([]byte(object)) == nil
}

var (
	// Only a problem has such a line.
	problemStatement = regexp.MustCompile(`^(letting(\s+\w+)?\s*(=|be\b|$)|#const\s|(num)?diags\s*=)|` +
		`^n\s*=\s*\d+;?\s*(queen\s*\(|(num)?diags)|` +
		`(^|\.\s*)(num|block|board)\s*\([\w\s.,;]*\)\s*(\.(\s|$|\w+\()|:-)`)
	// Boards have these too, so a later line must decide.
	sizeStatement = regexp.MustCompile(`^n\s*=\s*\d+;?\s*(%.*)?$`)
	queenFact     = regexp.MustCompile(`^queen\s*\(.*?\)\s*\.`)
	squareList    = regexp.MustCompile(`^(init|blocks)\s*=\s*(\[\s*([\[\]]|$)|$)`)
)

// opensStatements reports whether a text opens as CSPLib's parameters or ASP's facts do.
// Queens alone are a board, unless the size is stated.
func opensStatements(text *bufio.Reader) bool {
	hasSize, isInComment, openLists := false, false, 0
	for line := range openingLines(text) {
		isInComment = isInComment || strings.HasPrefix(line, "%*")
		if isInComment {
			_, line, isInComment = strings.Cut(line, "*%")
			line, isInComment = strings.TrimSpace(line), !isInComment
		}
		switch {
		case line == "" || line[0] == '%' || line[0] == '$' || strings.HasPrefix(line, "language "):
		case openLists == 0 && !isLetter(line[0]) && line[0] != '#':
			return false
		case problemStatement.MatchString(line) || hasSize && queenFact.MatchString(line):
			return true
		case sizeStatement.MatchString(line):
			hasSize = true
		case openLists > 0 || squareList.MatchString(line):
			if openLists += strings.Count(line, "[") - strings.Count(line, "]"); hasSize {
				return true
			}
		case !queenFact.MatchString(line):
			return false
		}
	}
	return false
}

// readOne reads a text that must hold just one board or problem.
func readOne(way Reader, r io.Reader, wish textWish) (only textReading, err error) {
	var fault error
	skip, skipped := way.Skip, ""
	way.Skip = func(line int, text string) error {
		if skipped == "" {
			const advice = "; line %d, %s, is the first that is in no known form, or has marks that need to be named"
			skipped = fmt.Sprintf(advice, line, quoteText(text))
		}
		if skip == nil {
			return nil
		}
		return skip(line, text)
	}
	err = readText(way, r, wish, func(found textReading) bool {
		switch {
		case found.board == nil && (found.problem == nil || wish == wantsBoard):
			fault = found.fault.export()
		case only.line > 0:
			fault = textError(found.line, " starts a second board, where one is wanted")
		}
		only = found
		return fault == nil
	})
	if err == nil && only.line == 0 {
		err = &ParseError{Line: 1, Err: fmt.Errorf("%w: no board found%s", ErrInvalid, skipped)}
	}
	if err = cmp.Or(fault, err); err != nil {
		return textReading{}, err
	}
	return only, nil
}

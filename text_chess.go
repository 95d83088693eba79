package nqueens

// This file reads and writes the two notations of chess.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	maxAlgebraic        = 26 + 26*26 + 26*26*26 // files a to zzz
	maxPartialAlgebraic = 100                   // so that a few bytes cannot ask for a huge board
	chessboardSize      = 8
)

// appendFileName names a column as a spreadsheet does: a to z, then aa.
func appendFileName(text []byte, col int) []byte {
	if col >= 26 {
		text = appendFileName(text, col/26-1)
	}
	return append(text, byte('a'+col%26))
}

func appendAlgebraic(text []byte, b Board) ([]byte, error) {
	n, queens, reach := len(b), 0, 0
	if err := checkSize(n, maxAlgebraic); err != nil {
		return nil, err
	}
	for row, col := range b {
		if col == Empty {
			continue
		}
		if queens++; queens > 1 {
			text = append(text, ' ')
		}
		text = strconv.AppendInt(appendFileName(text, col), int64(n-row), 10)
		reach = max(reach, col+1, n-row)
	}
	if reach < n || queens < n && n > maxPartialAlgebraic {
		return nil, fmt.Errorf("%w: the squares of %d queens do not show that the board is %d×%d", ErrInvalid, queens, n, n)
	}
	return text, nil
}

// parseTextSquares returns the squares of a line that holds nothing else, or nil.
// Each has its rank as Row, since the board's size is not yet known.
func parseTextSquares(s string) []Square {
	if len(s) > 16*maxAlgebraic {
		return nil
	}
	var squares []Square
	names := strings.FieldsFunc(s, isTextSeparator)
	for _, name := range names {
		file := strings.TrimRightFunc(name, isTextDigit)
		rank, err := strconv.Atoi(name[len(file):])
		if len(file) > 1 && len(names) <= maxPartialAlgebraic {
			file = strings.TrimPrefix(file, "q") // the piece, as so small a board has no file qa
		}
		if err != nil || file == "" || len(file) > 3 || !textMadeOf(file, "abcdefghijklmnopqrstuvwxyz") {
			return nil
		}
		col := 0
		for _, letter := range file {
			col = col*26 + int(letter-'a') + 1
		}
		squares = append(squares, Square{rank, col - 1})
	}
	return squares
}

// algebraicProblem puts squares from parseTextSquares on the smallest board that holds them.
func algebraicProblem(line int, squares []Square, guessing bool) (Problem, error) {
	n := 0
	for _, s := range squares {
		if s.Row == 0 {
			return Problem{}, textError(line, " has rank 0, but ranks count from 1")
		}
		n = max(n, s.Row, s.Col+1)
	}
	if partial := len(squares) < n; partial && n > maxPartialAlgebraic {
		return Problem{}, textTooLarge(line, "rows for squares that leave rows empty", maxPartialAlgebraic)
	} else if partial && guessing && n != chessboardSize {
		return Problem{}, textError(line, fmt.Sprintf(": the squares leave rows empty, so the size is unknown; "+
			"draw a grid, or give the format algebraic for %d×%d", n, n))
	}
	for i := range squares {
		squares[i].Row = n - squares[i].Row
	}
	slices.SortStableFunc(squares, func(a, b Square) int { return a.Row - b.Row })
	return Problem{N: n, Queens: squares}, nil
}

func appendFEN(text []byte, b Board) []byte {
	appendRun := func(empties int) {
		if empties > 0 {
			text = strconv.AppendInt(text, int64(empties), 10)
		}
	}
	for row, col := range b {
		if row > 0 {
			text = append(text, '/')
		}
		if col != Empty {
			appendRun(col)
			text = append(text, 'Q')
		}
		appendRun(len(b) - 1 - col)
	}
	if len(b) > 0 {
		text = append(text, " w - - 0 1"...)
	}
	return text
}

// fenState matches the fields that may follow the ranks: turn, castling, en passant and clocks.
var fenState = lazyPattern(`^[wb](\s+(-|[kq]+)(\s+(-|[a-h][36])(\s+\d+){0,2})?)?;?$`)

// cutFENRanks returns the first field of s, if s is a FEN record.
func cutFENRanks(s string) (ranks string, ok bool) {
	ranks, state := s, ""
	if i := strings.IndexAny(s, " \t"); i >= 0 {
		ranks, state = s[:i], strings.TrimSpace(s[i:])
	}
	if ranks == "" || !textMadeOf(ranks, "0123456789/qkrbnp") {
		return "", false
	}
	if state != "" {
		return ranks, fenState().MatchString(state)
	}
	// Digits and slashes alone are a date or a fraction, unless they make an empty board.
	slashes := strings.Count(ranks, "/")
	n := strconv.Itoa(slashes + 1)
	return ranks, slashes > 0 && strings.Contains(ranks, "q") || slashes > 1 && strings.HasPrefix(ranks, n+"/"+n+"/")
}

func fenProblem(line int, ranks string) (Problem, error) {
	p := Problem{N: strings.Count(ranks, "/") + 1}
	if strings.ContainsAny(ranks, "krbnp") {
		return Problem{}, textError(line, " holds a piece that is not a queen")
	}
	row := 0
	for rank := range strings.SplitSeq(ranks, "/") {
		col := -1
		for run := range strings.SplitSeq(rank, "q") {
			if col >= 0 {
				p.Queens = append(p.Queens, Square{row, col})
			}
			empties, _ := strconv.Atoi(run) // 0 for no digits, and the largest int for too many
			if col += 1 + min(empties, p.N+1); col > p.N {
				break
			}
		}
		if col != p.N {
			return Problem{}, textError(line, fmt.Sprintf(": there are %d ranks, but %.20q is not %d squares wide", p.N, rank, p.N))
		}
		row++
	}
	return p, nil
}

package nqueens

// This file says what a whole list or grid means: from where its columns count, and what its marks stand for.
// It is the one place that chooses among readings. A way to read is a Reader, so that a message can offer it.

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// The marks of a grid, in lower case. A space is an empty box. What a loose mark means depends on the others.
const (
	queenMarks = "q♛♕👑👸1"
	freeMarks  = ".-_0·∙⋅□▢☐◻⬜░ "
	looseMarks = "x*o•●○■◼⬛▒▓█"
	usualMarks = freeMarks + queenMarks + "#" + looseMarks
)

// A textReading is a board, a problem or both. If it has no board, its fault says why.
type textReading struct {
	line, size int
	board      Board
	problem    *Problem // if the text says more than a board can hold
	guess      string
	fault      *textFault
}

// drawnReading is the reading of squares that are on the board, and may share a row.
func drawnReading(p Problem, lineOf func(row int) int) textReading {
	found := textReading{line: lineOf(0), size: p.N}
	p.Queens = p.inReadingOrder(p.Queens)
	if len(p.Blocked) > 0 {
		found.problem = &p
	}
	if len(p.Blocked) > 0 && len(p.Queens) == 0 {
		found.fault = invalidText(found.line, " starts a grid with no queen: a problem, not a board")
		return found
	}
	board := emptyBoard(p.N)
	for _, q := range p.Queens {
		if other := (Square{q.Row, board[q.Row]}); other.Col != Empty {
			cause := fmt.Sprintf(" holds two queens in one row, on %v and %v", other, q)
			found.fault = invalidText(lineOf(q.Row), cause)
			found.problem, found.fault.flaw = &p, Conflict{other, q, Row}
			return found
		}
		board[q.Row] = q.Col
	}
	found.board = board
	return found
}

// onLine is the lineOf a board that is all on one line.
func onLine(line int) func(row int) int { return func(int) int { return line } }

func (r textReading) isRead() bool { return r.board != nil || r.problem != nil }

func (r textReading) attacks() bool {
	return r.fault != nil && r.fault.flaw != nil || r.board.hasConflict()
}

func (r textReading) isSolution() bool {
	return r.board != nil && !slices.Contains(r.board, Empty) && !r.attacks()
}

// A textWish is what the caller wants of a text.
type textWish int

const (
	wantsBoards textWish = iota
	wantsBoard
	wantsProblem
)

// An interpreter holds a Reader's settings for the length of one text.
type interpreter struct {
	Reader
	wish   textWish
	warned []string
}

// warn tells of each kind of doubt once.
func (in *interpreter) warn(line int, doubt string, choices ...Reader) {
	if in.Warn != nil && !slices.Contains(in.warned, doubt) {
		in.warned = append(in.warned, doubt)
		in.Warn((&textFault{line: line, cause: doubt, choices: choices}).export())
	}
}

// choose keeps the usual reading if no rival way makes sense of the text. If one does, the usual reading
// stands with a warning, unless it would give a problem no solution. A fault offers each way that reads.
func (in *interpreter) choose(
	found textReading, usual Reader, rivals []Reader, read func(Reader) textReading,
) textReading {
	isFault := !found.isRead() || found.board == nil && in.wish != wantsProblem
	var choices []Reader
	var meanings []string
	for _, way := range rivals {
		rival := read(way)
		isUsable := rival.board != nil || rival.problem != nil && in.wish == wantsProblem
		hasQueen := slices.ContainsFunc(rival.board, func(col int) bool { return col != Empty })
		if isUsable && (isFault || !rival.attacks() && (hasQueen || in.wish == wantsProblem)) {
			choices, meanings = append(choices, way), append(meanings, way.meaning())
		}
	}
	others := strings.Join(meanings, ", or ")
	switch {
	case choices == nil:
	case isFault:
		found.fault.choices = choices
	case in.wish == wantsProblem && found.attacks():
		cause := " may be " + usual.meaning() + ", whose queens attack each other, or " + others
		return textReading{line: found.line, fault: invalidText(found.line, cause, slices.Insert(choices, 0, usual)...)}
	default:
		in.warn(found.line, " is read as "+usual.meaning()+", but may be "+others, choices...)
	}
	return found
}

// meaning names the reading that a way gives.
func (reader Reader) meaning() string {
	switch {
	case reader.Format.isList() && reader.Labelled:
		return "an index or size and then " + Reader{Format: reader.Format}.meaning()
	case reader.Format == FormatList:
		return "a list that counts from 0"
	case reader.Format == FormatList1:
		return "a list that counts from 1, with 0 for an empty row"
	case reader.Queen != "":
		return "a grid with " + reader.Queen + " for a queen"
	case reader.Blocked != "":
		return "a grid with " + reader.Blocked + " for a blocked square"
	case reader.Free != "":
		return "a grid with " + reader.Free + " for a free square"
	}
	return "a grid"
}

// list takes a 0 or -1 to show that columns count from 0, and an n that they count from 1.
func (in *interpreter) list(line int, numbers []int) textReading {
	if in.Format.isList() {
		return listReading(line, numbers, in.Format)
	}
	n, low, high := len(numbers), slices.Min(numbers), slices.Max(numbers)
	from0, from1 := in.Reader, in.Reader
	from0.Format, from1.Format = FormatList, FormatList1
	usual, rivals := from0, []Reader{from1}
	if low > 0 {
		usual, rivals = from1, nil
	}
	found := listReading(line, numbers, usual.Format)
	found.guess = usual.meaning()
	switch {
	case found.board != nil && high-low == n-1 && low >= 0 && isPermutation(numbers):
		return found
	case low < Empty && isModel(numbers):
		found.fault = invalidText(line, " looks like a SAT solver's answer", Reader{Format: FormatDIMACS})
	case low > 0 && high < n:
		found = textReading{line: line, size: n, guess: "a list"}
		found.fault = invalidText(line, fmt.Sprintf(": neither 0 nor %d appears, so the base is unknown", n))
		found.fault.flaw = Board(numbers).firstConflict()
		found.fault.proof = ", but queens attack in either; counting from 0, "
		rivals = []Reader{from0, from1}
	case low == 0 && high == n:
		found.guess = "a list"
		found.fault = invalidText(line, fmt.Sprintf(": both 0 and %d appear, so the base is unknown", n))
		found.fault.flaw = fmt.Errorf("row %d has %w", slices.Index(numbers, 0), ErrEmptyRow)
		found.fault.proof = "; it cannot be 0, and if it is 1, "
	}
	read := func(way Reader) textReading {
		return listReading(line, numbers[oneIf(way.Labelled && !in.Labelled):], way.Format)
	}
	mayBeSize := numbers[0] == n-1 && (low >= 0 || found.attacks())
	if n > 4 && !in.Labelled && (mayBeSize || numbers[0] >= 0 && isPermutation(numbers[1:])) {
		from0.Labelled, from1.Labelled = true, true
		rivals = append(rivals, from0, from1)
		if found.fault != nil && (read(from0).isSolution() || read(from1).isSolution()) {
			found.fault.cause += ", and its first number may be an index or the size"
		}
	}
	return in.choose(found, usual, rivals, read)
}

func listReading(line int, numbers []int, format Format) textReading {
	n, base := len(numbers), oneIf(format == FormatList1)
	for row, col := range numbers {
		if col-base < Empty || col-base >= n {
			fault := invalidTextf(line, " has column %d, but a list of %d has columns %d to %d", col, n, base, n-1+base)
			fault.advice = "mend the list"
			fault.flaw = fmt.Errorf("row %d has %w on the board", row, ErrEmptyRow)
			return textReading{line: line, size: n, fault: fault}
		}
	}
	board := Board(numbers)
	if base > 0 {
		board = make(Board, n)
		for row, col := range numbers {
			board[row] = col - base
		}
	}
	return textReading{line: line, size: n, board: board}
}

// isModel reports whether numbers are each variable in turn, true or false, and then a 0.
func isModel(numbers []int) bool {
	for i, literal := range numbers[:len(numbers)-1] {
		if literal != i+1 && literal != -i-1 {
			return false
		}
	}
	return numbers[len(numbers)-1] == 0
}

// isPermutation reports whether numbers hold each column once, counted from 0 or from 1.
func isPermutation(numbers []int) bool {
	base, seen := oneIf(!slices.Contains(numbers, 0)), newBitset(len(numbers))
	for _, number := range numbers {
		if uint(number-base) >= uint(len(numbers)) || seen.has(number-base) {
			return false
		}
		seen.add(number - base)
	}
	return true
}

// A textGrid is n rows of n marks.
type textGrid struct {
	rows  []string
	lines []int
}

func (g textGrid) read(way Reader) textReading {
	named := strings.ToLower(way.Queen + way.Blocked + way.Free)
	means := func(mark rune, given, usual string) bool {
		if mark = unicode.ToLower(mark); strings.ContainsRune(named, mark) {
			return strings.ContainsRune(strings.ToLower(given), mark)
		}
		return strings.ContainsRune(usual, mark)
	}
	p := Problem{N: len(g.rows)}
	last, isQueen, isBlocked := rune(-1), false, false
	for row, cells := range g.rows {
		col := 0
		for _, mark := range cells {
			if mark != last {
				last, isQueen, isBlocked = mark, means(mark, way.Queen, queenMarks), means(mark, way.Blocked, "#x")
			}
			if isQueen {
				p.Queens = append(p.Queens, Square{row, col})
			} else if isBlocked {
				p.Blocked = append(p.Blocked, Square{row, col})
			}
			col++
		}
	}
	return drawnReading(p, func(row int) int { return g.lines[row] })
}

// A markCount is a mark as a grid has it, and how often.
type markCount struct {
	mark      string
	count     int
	inEachRow bool // just once
}

// count returns those of the marks that the grid has, in either case.
func (g textGrid) count(marks string) (found []markCount) {
	for lower := range strings.SplitSeq(marks, "") {
		upper, m := strings.ToUpper(lower), markCount{mark: lower, inEachRow: true}
		for _, row := range g.rows {
			count := strings.Count(row, lower)
			if upper != lower && strings.Contains(row, upper) {
				m.mark, count = upper, count+strings.Count(row, upper)
			}
			m.count, m.inEachRow = m.count+count, m.inEachRow && count == 1
		}
		if m.count > 0 {
			found = append(found, m)
		}
	}
	return found
}

// grid guesses what the marks of a grid mean, unless any is named. docs/formats.md has the table.
func (in *interpreter) grid(g textGrid) textReading {
	found := g.read(in.Reader)
	areNamed := in.Queen+in.Blocked+in.Free != ""
	if in.Format == FormatAuto && !areNamed {
		found.guess = "a grid"
	}
	if areNamed || found.isSolution() {
		return found
	}
	as := func(queen, blocked, free string) Reader {
		way := in.Reader
		way.Queen, way.Blocked, way.Free = queen, blocked, free
		return way
	}
	queens, loose := g.count(queenMarks), g.count(looseMarks)
	once := slices.DeleteFunc(slices.Clone(loose), func(m markCount) bool { return !m.inEachRow })
	isCommon := func(m markCount) bool { return 2*m.count > len(g.rows)*len(g.rows) }
	var usual Reader
	var rivals []Reader
	switch {
	case len(queens) == 1 && queens[0].mark == "1" && found.board == nil && in.wish == wantsProblem:
		usual, rivals = as("1", "", ""), []Reader{as("", "1", ""), as("", "0", "1")}
	case queens != nil: // A loose mark is free, but may be blocked if some other mark is free.
		loose = slices.DeleteFunc(loose, func(m markCount) bool { return strings.EqualFold(m.mark, "x") })
		if len(loose) == 0 || len(loose) == 1 && g.count(freeMarks) == nil || found.attacks() {
			return found
		}
		rarest := slices.MinFunc(loose, func(a, b markCount) int { return a.count - b.count })
		usual, rivals = as("", "", rarest.mark), []Reader{as("", rarest.mark, "")}
	case loose == nil && (in.wish == wantsProblem || found.problem == nil):
		return found
	case loose == nil:
		return in.choose(found, usual, []Reader{as("#", "", "")}, g.read)
	case len(once) == 1:
		usual, rivals = as(once[0].mark, "", ""), []Reader{as("", once[0].mark, "")}
	case len(loose) == 1 && !strings.ContainsAny(loose[0].mark, "XxOo") && !isCommon(loose[0]):
		usual, rivals = as("", loose[0].mark, ""), []Reader{as(loose[0].mark, "", "")}
	default:
		free := append(g.count(strings.ReplaceAll(freeMarks, " ", "")), markCount{mark: "."})[0].mark
		for _, m := range loose {
			way := as(m.mark, "", "")
			if isCommon(m) {
				way = as("", free, m.mark)
			}
			rivals = append(rivals, way, as("", m.mark, ""))
		}
		fault := invalidText(found.line, " starts a grid with no Q, in which "+loose[0].mark+
			" may be a queen, or a blocked or a free square (write Q, or # for a blocked square)")
		return in.choose(textReading{line: found.line, size: found.size, fault: fault}, usual, rivals, g.read)
	}
	found = g.read(usual)
	found.guess = usual.meaning()
	if found.isSolution() {
		return found
	}
	return in.choose(found, usual, rivals, g.read)
}

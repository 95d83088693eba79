package nqueens_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/nqueens/nqueens"
)

func ExampleParseBoard() {
	for _, text := range []string{"[2, 4, 1, 3]", "1Q2/3Q/Q3/2Q1", "a4 b3 c1 d2", "1 3 1 2"} {
		b, err := nqueens.ParseBoard(text)
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println([]int(b), b.Validate())
	}
	// Output:
	// [1 3 0 2] <nil>
	// [1 3 0 2] <nil>
	// [0 1 3 2] queens on (0, 0) and (1, 1) share a diagonal
	// invalid input: line 1: neither 0 nor 4 appears, so the base is unknown ("1 3 1 2"); give the format list or list1
}

func ExampleParseProblem() {
	p, err := nqueens.ParseProblem(`
		# . . .
		. . . Q
		. . . .
		. # . .`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", p)
	// Output: n = 4; queens (1, 3); blocked (0, 0), (3, 1)
}

func ExampleReadBoards() {
	pasted := strings.NewReader(`Output: [[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]`)
	for b, err := range nqueens.ReadBoards(pasted, nqueens.FormatAuto) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println([]int(b))
	}
	// Output:
	// [1 3 0 2]
	// [2 0 3 1]
}

func ExampleWriteBoards() {
	if err := nqueens.WriteBoards(os.Stdout, nqueens.FormatAlgebraic, nqueens.Solutions(4)); err != nil {
		log.Fatal(err)
	}
	// Output:
	// b4 d3 a2 c1
	// c4 a3 d2 b1
}

func ExampleWriteProblem() {
	p := nqueens.Problem{N: 3, Queens: []nqueens.Square{{Row: 0, Col: 1}}, Blocked: []nqueens.Square{{Row: 2, Col: 2}}}
	if err := nqueens.WriteProblem(os.Stdout, nqueens.FormatUnicode, p); err != nil {
		log.Fatal(err)
	}
	// Output:
	// · ♛ ·
	// · · ·
	// · · #
}

func ExampleReadProblem() {
	p, err := nqueens.ReadProblem(strings.NewReader("num(1..4). block(1,1). block(2,2). block(4,3)."))
	fmt.Println(p.N, p.Blocked, err)
	// Output: 4 [(0, 0) (1, 1) (3, 2)] <nil>
}

func ExampleWriteBoard() {
	if err := nqueens.WriteBoard(os.Stdout, nqueens.FormatAlgebraic, nqueens.Board{1, 3, 0, 2}); err != nil {
		log.Fatal(err)
	}
	// Output: b4 d3 a2 c1
}

func ExampleWriteSearch() {
	p := nqueens.Problem{N: 8, Queens: []nqueens.Square{{Row: 3, Col: 3}, {Row: 4, Col: 1}}}
	solutions := nqueens.Search(context.Background(), nil, p)
	if err := nqueens.WriteSearch(os.Stdout, nqueens.FormatList, solutions); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 4 0 7 3 1 6 2 5
	// 4 6 0 3 1 7 5 2
}

func ExampleWriteProblem_dimacs() {
	if err := nqueens.WriteProblem(os.Stdout, nqueens.FormatDIMACS, nqueens.Problem{N: 1}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// c 1-Queens; given queens: 0; blocked squares: 0
	// c Variable 1*row + col + 1 is true if a queen stands on (row, col), both counted from 0.
	// c The variables above 1 stand for no square.
	// c 1 = (0, 0)
	// p cnf 1 2
	// 1 0
	// 1 0
}

func ExampleReader() {
	reader := nqueens.Reader{Queen: "R", Blocked: "W", Free: "+"}
	p, err := reader.Problem(strings.NewReader("+R+\n+++\nW++"))
	fmt.Printf("%+v %v\n", p, err)
	// Output: n = 3; queens (0, 1); blocked (2, 0) <nil>
}

func ExampleReader_Problem() {
	p, err := nqueens.Reader{Format: nqueens.FormatList1}.Problem(strings.NewReader("0 7 0 0 2 0 0 0"))
	fmt.Println(p.N, p.Queens, err)
	// Output: 8 [(1, 6) (4, 1)] <nil>
}

func ExampleReader_Boards() {
	reader := nqueens.Reader{Warn: func(doubt *nqueens.ParseError) { fmt.Println("warning:", doubt) }}
	for b, err := range reader.Boards(strings.NewReader("0,1,2,3\n1,3,0,2")) {
		fmt.Println([]int(b), err)
	}
	// Output:
	// warning: line 1 is read as a list that counts from 0, but may be a header; give Header true
	// [0 1 2 3] <nil>
	// [1 3 0 2] <nil>
}

func ExampleParseError() {
	const text = "A puzzle\n0 7 0 0 2 0 0 0"
	_, err := nqueens.ParseProblem(text)
	var fault *nqueens.ParseError
	if errors.As(err, &fault) {
		for _, choice := range fault.Choices {
			p, _ := choice.Problem(strings.NewReader(text))
			fmt.Printf("as %v, line %d has %d queens\n", choice.Format, fault.Line, len(p.Queens))
		}
	}
	// Output:
	// as list, line 2 has 8 queens
	// as list1, line 2 has 2 queens
}

func ExampleBoard_UnmarshalJSON() {
	var boards []nqueens.Board
	err := json.Unmarshal([]byte(`[[".Q..","...Q","Q...","..Q."], [2, 0, 3, 1]]`), &boards)
	fmt.Println([]int(boards[0]), []int(boards[1]), err)
	// Output: [1 3 0 2] [2 0 3 1] <nil>
}

// Answers marks a class's homework: it goes on past an answer that no Board can hold.
func ExampleReader_Answers() {
	homework := "QQ..\n....\n...Q\n.Q..\n\n[1, 3, 0, 2]"
	for b, err := range (nqueens.Reader{}).Answers(strings.NewReader(homework)) {
		var conflict nqueens.Conflict
		switch {
		case errors.As(err, &conflict):
			fmt.Println("wrong:", conflict)
		case err != nil:
			log.Fatal(err)
		default:
			fmt.Println([]int(b), b.Validate())
		}
	}
	// Output:
	// wrong: queens on (0, 0) and (0, 1) share a row
	// [1 3 0 2] <nil>
}

func ExampleSquare_UnmarshalJSON() {
	var square nqueens.Square
	err := json.Unmarshal([]byte(`{"row": 3, "col": 4}`), &square)
	fmt.Println(square, err)
	err = json.Unmarshal([]byte(`{"row": 3}`), &square)
	fmt.Println(errors.Is(err, nqueens.ErrInvalid))
	// Output:
	// (3, 4) <nil>
	// true
}

func ExampleFormat() {
	for _, format := range []nqueens.Format{nqueens.FormatSpaced, nqueens.FormatFEN, nqueens.FormatJSON, nqueens.FormatSVG} {
		var text strings.Builder
		if err := nqueens.WriteBoard(&text, format, nqueens.Board{1, 3, 0, 2}); err != nil {
			log.Fatal(err)
		}
		board, err := nqueens.ParseBoard(text.String())
		name, _ := format.MarshalText() // which a flag takes too
		fmt.Printf("%s starts %.4q and reads back as %v %v\n", name, text.String(), []int(board), err)
	}
	// Output:
	// spaced starts ". Q " and reads back as [1 3 0 2] <nil>
	// fen starts "1Q2/" and reads back as [1 3 0 2] <nil>
	// json starts "[[\"." and reads back as [1 3 0 2] <nil>
	// svg starts "<svg" and reads back as [1 3 0 2] <nil>
}

// Each line starts with the number of its board.
func ExampleReader_labelled() {
	reader := nqueens.Reader{Labelled: true}
	for board, err := range reader.Boards(strings.NewReader("1,1,3,0,2\n2,2,0,3,1")) {
		fmt.Println([]int(board), err)
	}
	// Output:
	// [1 3 0 2] <nil>
	// [2 0 3 1] <nil>
}

// Skip hears of each line that is no part of a board, and may refuse it.
func ExampleReader_skip() {
	reader := nqueens.Reader{Skip: func(line int, text string) error {
		fmt.Printf("skipped line %d: %s\n", line, text)
		return nil
	}}
	for board, err := range reader.Boards(strings.NewReader("My answer\n---------\n1 3 0 2\nTime: 0.01 s")) {
		fmt.Println([]int(board), err)
	}
	// Output:
	// skipped line 1: My answer
	// [1 3 0 2] <nil>
	// skipped line 4: Time: 0.01 s
}

func ExampleReader_Readings() {
	for reading, err := range (nqueens.Reader{}).Readings(strings.NewReader("2 4 1 3\n\n#Q\n..")) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("line %d has %d rows, read as %s: %v\n", reading.Line, reading.N, reading.Guess, []int(reading.Board))
	}
	// Output:
	// line 1 has 4 rows, read as a list that counts from 1, with 0 for an empty row: [1 3 0 2]
	// line 3 has 2 rows, read as a grid: [1 -1]
}

// A Board does not keep blocked squares, and its Reading does.
func ExampleReading() {
	for reading, err := range (nqueens.Reader{}).Readings(strings.NewReader("#Q\n..")) {
		fmt.Println([]int(reading.Board), reading.Problem.Blocked, err)
	}
	// Output: [1 -1] [(0, 0)] <nil>
}

func ExampleFormat_MaxSize() {
	fmt.Println(nqueens.FormatDIMACS.MaxSize(), nqueens.FormatList.MaxSize())
	// Output: 1000 100000000
}

func ExampleProblem_UnmarshalJSON() {
	var p nqueens.Problem
	fmt.Println(json.Unmarshal([]byte(`{"size": 8}`), &p))
	err := json.Unmarshal([]byte(`{"n": 8, "queens": [{"row": 3, "col": 4}]}`), &p)
	fmt.Println(p.N, p.Queens, err)
	// Output:
	// invalid input: unknown field "size"
	// 8 [(3, 4)] <nil>
}

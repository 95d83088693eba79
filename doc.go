// Package nqueens places n queens on an n×n board so that no two attack each other.
//
// [Solutions] yields every way to do that, and searches as the loop goes:
//
//	for board := range nqueens.Solutions(8) {
//		fmt.Printf("%v\n\n", board)
//	}
//
// A [Board] is the column of each row's queen. It prints as a grid.
//
// A [Solver] is a way to search. [Naive], [Sets] and [Bits] walk the same tree in the
// same order, and differ only in how they test a square. Pass one to [Search], which
// also takes a context and a [Problem]: a size, and perhaps some queens already placed
// and some squares blocked. A nil Solver is the default, which yields the same boards
// as those three, in the same order. From n = 12 it lists them several times as fast as Bits.
//
// That is the whole core.
//
// # Which Solver do I want?
//
//	I want                              Use
//	the most speed, in any order        Split
//	any Solver on several cores         Parallel
//	a smaller search tree               Forward
//	a hard puzzle's solutions           Propagate
//	rules of my own                     Rule
//	  that keep state                   SolverFunc
//	to write a Solver                   SolverFunc, Problem.Open, CheckSolver
//	  that makes no garbage             LendFunc
//
// The command "nqueens compare 12" times the built-in solvers against each other.
//
// # Which function do I want?
//
// Each one states the largest n that it takes.
//
//	I want                              Use
//	every solution, in order            Solutions
//	  for a puzzle, or with a deadline  Search
//	  with no garbage                   Visit
//	  a page at a time                  SearchAfter
//	  from solution number k            Counter.SearchFrom, Catalog.From
//	  up to rotation and reflection     SearchFundamental
//	solution number k, or its number    NewCatalog, Catalog.At, Catalog.Index
//	  for sizes that my users choose    NewQuickCatalog
//	the number of solutions             Count
//	  for a puzzle, or for a long run   Counter.Count
//	  shared among machines             Counter.CountPart, Merge
//	  for each square                   Counter.CountBySquare
//	  roughly                           Counter.Estimate
//	any one solution                    Construct
//	a random solution                   Random
//	  of a puzzle                       CompleteRandom
//	  with every one as likely          Catalog.Random
//	one solution of a puzzle            Complete
//	to make a puzzle, or explain one    Generate, Hints
//	to check a board                    Board.Validate, Problem.Check, MissingQueenError
//	to find the queens that clash       Board.Conflicts, Problem.Conflicts, Square.LineTo
//	a cost for local search             Board.Attacks
//	to describe a problem               Problem.String, Problem.IsPuzzle
//	to read boards and puzzles          ParseBoard, ParseProblem, ReadBoards, Reader
//	  with their lines and guesses      Reader.Readings
//	  and hear of skipped lines         Reader.Skip
//	to print or draw them               Board.String, WriteBoards, WriteProblem
//	  straight from a search            WriteSearch
//	  if the format can hold them       Format.MaxSize
//	to show how a search goes           Trace, Forward.Trace
//	to store steps and problems         Step.MarshalJSON, Step.UnmarshalJSON, Problem.UnmarshalJSON
//
// # Errors
//
// Test an error with [errors.Is]. Three outcomes are never mixed up:
//   - [ErrNoSolution] means that it is proved that no solution exists.
//   - The context's error means that the call was cancelled, or ran out of time.
//   - [ErrInvalid] and [ErrTooLarge] mean that the input was bad. A faulty Solver, or a request
//     for a puzzle that cannot be made, counts as bad input.
//
// A search for every solution that finds none just ends, with no error. That happens for
// n = 2 and 3. For n = 0 there is one solution, the empty board.
//
// Everything is safe for concurrent use, though a *rand.Rand that you pass in is not safe to share.
// That type is the one of math/rand/v2, and a nil one seeds itself.
// Zero values work, and no goroutine outlives its call.
package nqueens

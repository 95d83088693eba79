package nqueens_test

import (
	"fmt"
	"log"

	"github.com/nqueens/nqueens"
)

func ExampleBoard_Rotate() {
	board := nqueens.Board{0, 2, 4, 1, 3}
	turned, err := board.Rotate()
	fmt.Println([]int(turned), err)
	// Output: [4 1 3 0 2] <nil>
}

func ExampleBoard_Mirror() {
	fmt.Println([]int(nqueens.Board{0, 2, 4, 1, 3}.Mirror()))
	// Output: [4 2 0 3 1]
}

// The four solutions for six queens are all one board, turned and mirrored.
func ExampleBoard_Symmetries() {
	images, err := nqueens.Board{3, 0, 4, 1, 5, 2}.Symmetries()
	if err != nil {
		log.Fatal(err)
	}
	for _, image := range images {
		fmt.Println([]int(image))
	}
	// Output:
	// [1 3 5 0 2 4]
	// [2 5 1 4 0 3]
	// [3 0 4 1 5 2]
	// [4 2 0 5 3 1]
}

func ExampleBoard_Canonical() {
	canonical, err := nqueens.Board{7, 3, 0, 2, 5, 1, 6, 4}.Canonical()
	fmt.Println([]int(canonical), err)
	// Output: [0 4 7 5 2 6 1 3] <nil>
}

// A Board is a slice, so it cannot be a map's key, but its String can.
func ExampleBoard_mapKey() {
	classes := make(map[string]int)
	for board := range nqueens.Solutions(8) {
		canonical, _ := board.Canonical() // every solution has one
		classes[canonical.String()]++
	}
	fmt.Println(len(classes), "classes of rotations and reflections")
	// Output: 12 classes of rotations and reflections
}

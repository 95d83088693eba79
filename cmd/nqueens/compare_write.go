package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
)

func writeComparisonText(w io.Writer, c *contest) error {
	var lines strings.Builder
	addRow := func(name, solutions, queens, time, speed string) { // the name is padded, to keep to the left
		fmt.Fprintf(&lines, "%-9s\t  %s\t  %s\t  %s\t  %s\t\n", name, solutions, queens, time, speed)
	}
	baseline := c.baseline()
	addRow("Strategy", "Solutions", "Queens placed", "Time", "Speed over "+baseline.name)
	for _, e := range c.entrants {
		solutions, queens := withCommas(e.solutions), ""
		if e.queens != nil {
			queens = withCommas(*e.queens)
		}
		switch patience := c.patience.Seconds(); {
		case e.wasStopped:
			addRow(e.name, solutions+" so far", queens, "over "+formatSeconds(patience), "stopped")
		case baseline.wasStopped:
			addRow(e.name, solutions, queens, formatSeconds(e.seconds()), "over "+formatSpeed(patience/e.seconds()))
		default:
			addRow(e.name, solutions, queens, formatSeconds(e.seconds()), formatSpeed(baseline.seconds()/e.seconds()))
		}
	}
	table := tabwriter.NewWriter(w, 0, 0, 0, ' ', tabwriter.AlignRight)
	if _, err := io.WriteString(table, lines.String()+verdictLine(c)); err != nil {
		return err
	}
	return table.Flush()
}

// verdictLine is empty if there was nothing to compare, or no time to compare it.
func verdictLine(c *contest) string {
	switch finished := len(c.finishers()); {
	case !c.isExamined:
		return ""
	case c.disagreement() != nil:
		return "The strategies do not agree.\n"
	case finished < 2:
		return ""
	case finished < len(c.entrants):
		return fmt.Sprintf("The %d strategies that finished agree.\n", finished)
	default:
		return fmt.Sprintf("The %d strategies agree.\n", finished)
	}
}

func withCommas(number uint64) string {
	if number < 1000 {
		return strconv.FormatUint(number, 10)
	}
	return fmt.Sprintf("%s,%03d", withCommas(number/1000), number%1000)
}

// formatSeconds gives three digits, or more above 999 seconds.
func formatSeconds(seconds float64) string {
	value, units := seconds, []string{"s", "ms", "µs", "ns"}
	for value < 0.9995 && len(units) > 1 {
		value, units = value*1000, units[1:]
	}
	return withDigits(value, 3) + " " + units[0]
}

// formatSpeed gives two digits, or more above 99 times.
func formatSpeed(times float64) string { return withDigits(times, 2) + "×" }

// withDigits writes a positive number with so many significant digits, but with all that come before the point.
func withDigits(value float64, digits int) string {
	_, exponent, _ := strings.Cut(strconv.FormatFloat(value, 'e', digits-1, 64), "e")
	power, _ := strconv.Atoi(exponent) // of the value once it is rounded
	if decimals := digits - 1 - power; decimals > 0 {
		return strconv.FormatFloat(value, 'f', decimals, 64)
	}
	return withCommas(uint64(value + 0.5))
}

// The JSON has null for what was not measured.
type jsonRow struct {
	Strategy  string   `json:"strategy"`
	Stopped   bool     `json:"stopped"`
	Solutions uint64   `json:"solutions"`
	Queens    *uint64  `json:"queens"`
	Seconds   *float64 `json:"seconds"`
	Speed     *float64 `json:"speed"`
}

type jsonComparison struct {
	N          int       `json:"n"`
	Limit      uint64    `json:"limit"`
	Baseline   string    `json:"baseline"`
	Agree      *bool     `json:"agree"`
	Strategies []jsonRow `json:"strategies"`
}

func writeComparisonJSON(w io.Writer, c *contest) error {
	baseline := c.baseline()
	whole := jsonComparison{N: c.problem.N, Limit: c.limit, Baseline: baseline.name}
	if agree := c.disagreement() == nil; c.isExamined {
		whole.Agree = &agree
	}
	for _, e := range c.entrants {
		row := jsonRow{Strategy: e.name, Stopped: e.wasStopped, Solutions: e.solutions, Queens: e.queens}
		if !e.wasStopped {
			seconds := e.seconds()
			row.Seconds = &seconds
		}
		if !e.wasStopped && !baseline.wasStopped {
			speed := baseline.seconds() / e.seconds()
			row.Speed = &speed
		}
		whole.Strategies = append(whole.Strategies, row)
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(whole)
}

package changes

import (
	"strings"
	"unicode"
)

func words(lines ...string) []string {
	return strings.FieldsFunc(strings.Join(lines, " "), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
}

// similarity is the share of their words that two texts have in common, from 0 to 1.
func similarity(a, b []string) float64 {
	x, y := words(a...), words(b...)
	left, shared := map[string]int{}, 0
	for _, word := range x {
		left[word]++
	}
	for _, word := range y {
		if left[word]--; left[word] >= 0 {
			shared++
		}
	}
	return float64(2*shared) / float64(max(len(x)+len(y), 1))
}

// alike draws the line where git does for a renamed file.
func alike(a, b []string) bool { return similarity(a, b) >= 0.5 }

// A fate is what a change did to a line.
type fate struct {
	kept bool
	rank int // how many kept lines come before it, which is the same for all lines of a hunk
}

// align compares two texts by a longest common subsequence of their lines.
func align(a, b []string) (ofA, ofB []fate) {
	longest := make([][]int32, len(a)+1) // of a[i:] and b[j:]
	longest[len(a)] = make([]int32, len(b)+1)
	for i := len(a) - 1; i >= 0; i-- {
		longest[i] = make([]int32, len(b)+1)
		for j := len(b) - 1; j >= 0; j-- {
			if longest[i][j] = max(longest[i+1][j], longest[i][j+1]); a[i] == b[j] {
				longest[i][j] = longest[i+1][j+1] + 1
			}
		}
	}
	for i, j, rank := 0, 0, 0; i < len(a) || j < len(b); {
		switch {
		case i < len(a) && j < len(b) && a[i] == b[j]:
			ofA, ofB = append(ofA, fate{true, rank}), append(ofB, fate{true, rank})
			i, j, rank = i+1, j+1, rank+1
		case j == len(b) || i < len(a) && longest[i+1][j] >= longest[i][j+1]:
			ofA, i = append(ofA, fate{false, rank}), i+1
		default:
			ofB, j = append(ofB, fate{false, rank}), j+1
		}
	}
	return ofA, ofB
}

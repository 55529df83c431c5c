package argument

import (
	"math"
	"strconv"
	"strings"

	"hatcheck/claim"
)

// Bytes is the value of a flag that takes a size, such as 500000, 1.5MB or 64KiB.
type Bytes int64

var byteUnits = map[string]float64{
	"": 1, "b": 1,
	"k": 1e3, "kb": 1e3, "kib": 1 << 10,
	"m": 1e6, "mb": 1e6, "mib": 1 << 20,
	"g": 1e9, "gb": 1e9, "gib": 1 << 30,
}

// Set implements pflag.Value.
func (b *Bytes) Set(text string) error {
	unit := strings.TrimLeft(text, "0123456789.")
	number, err := strconv.ParseFloat(strings.TrimSuffix(text, unit), 64)
	size := number * byteUnits[strings.ToLower(strings.TrimSpace(unit))]
	if err != nil || size < 1 || size >= math.MaxInt64 {
		return claim.Inputf("write a size such as 500kB or 1MB")
	}
	*b = Bytes(size)
	return nil
}

func (b *Bytes) String() string { return strconv.FormatInt(int64(*b), 10) }

// Type implements pflag.Value.
func (*Bytes) Type() string { return "size" }

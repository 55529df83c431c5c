package claim

import (
	"bufio"
	"fmt"
	"io"
)

// FormatVersion is the latest version of the certificate format. It adds the steps level and
// case to version 1. Write uses it only for a proof that opens with a level, so that
// earlier releases can read all else.
const FormatVersion = 2

// version is the first format that has the rule.
func (r Rule) version() int {
	if r == RuleLevel || r == RuleCase {
		return 2
	}
	return 1
}

// Write saves a certificate as one JSON object, with a line for each field and
// for each step of the proof. It refuses one that would be too large for Read.
func Write(w io.Writer, c *Certificate) error {
	head, err := c.head()
	if err != nil {
		return err
	}
	if len(head)+len(`{"hatcheck": 1`)+len(",\n\"proof\": [") >= maxHeadBytes {
		return errLongHead()
	}
	out := bufio.NewWriterSize(w, 1<<16) // keeps the first error for Flush
	begin := func(version int) { fmt.Fprintf(out, `{"hatcheck": %d%s`, version, head) }
	if c.Refutation.Proof == nil {
		begin(1)
	} else if err := writeProof(out, c.Refutation.Proof, begin); err != nil {
		return err
	}
	fmt.Fprint(out, "}\n")
	return out.Flush()
}

// head is all that stands between the version and the proof.
func (c *Certificate) head() ([]byte, error) {
	if c.Question == nil {
		return nil, Inputf("the certificate has no question")
	}
	question, err := MarshalQuestion(c.Question)
	if err != nil {
		return nil, err
	}
	head := fmt.Appendf(nil, ",\n\"question\": %s,\n\"answer\": %q", question, c.Answer)
	if c.Lower != nil {
		head = fmt.Appendf(head, ",\n\"lower\": %d", c.Lower)
	}
	if c.Upper != nil {
		head = fmt.Appendf(head, ",\n\"upper\": %d", c.Upper)
	}
	if c.Witness != nil {
		witness, err := witnesses.marshal(c.Witness.Form(), c.Witness)
		if err != nil {
			return nil, err
		}
		head = fmt.Appendf(head, ",\n\"witness\": %s", witness)
	}
	if c.Refutation.Theorem != "" {
		head = fmt.Appendf(head, ",\n\"theorem\": %q", c.Refutation.Theorem)
	}
	if c.Refutation.Exhaustive {
		head = append(head, ",\n\"exhaustive\": true"...)
	}
	return head, nil
}

// writeProof calls begin as soon as the first step shows which version the proof needs.
func writeProof(out *bufio.Writer, proof Proof, begin func(version int)) error {
	const opening = ",\n\"proof\": ["
	var line []byte
	version, separator := 0, opening+"\n\""
	for step, err := range proof {
		if err != nil {
			return err
		}
		if version == 0 {
			version = step.Rule.version()
			begin(version)
		}
		if step.Rule.version() > version {
			return Inputf("a proof with levels must open with one, since its first step decides the format's version")
		}
		line = append(step.Append(append(line[:0], separator...)), '"')
		if tooLong(line) {
			return errLongStep()
		}
		if _, err := out.Write(line); err != nil {
			return err
		}
		separator = ",\n\""
	}
	if version == 0 {
		begin(1)
		fmt.Fprint(out, opening)
	}
	fmt.Fprint(out, "\n]")
	return nil
}

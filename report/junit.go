package report

import (
	"encoding/xml"
	"fmt"
	"io"

	"induce/check"
	"induce/suite"
)

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Time     string      `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string     `xml:"name,attr"`
	Class   string     `xml:"classname,attr"`
	Time    string     `xml:"time,attr"`
	Failure *junitNote `xml:"failure"`
	Error   *junitNote `xml:"error"`
	Skipped *junitNote `xml:"skipped"`
}

type junitNote struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit writes a test case for each entry of a suite, or for each row of a lone result. What has no
// verdict is an error, so that a report cannot look green unless the exit status is 0.
func JUnit(w io.Writer, r *suite.Result) error {
	title, _, _ := headline(r)
	s := junitSuite{Name: title, Time: decimal(r.Seconds)}
	add := s.addEntries
	if single(r) != nil {
		add = s.addRows
	}
	if err := add(r); err != nil {
		return err
	}
	text, err := xml.MarshalIndent(struct {
		XMLName xml.Name   `xml:"testsuites"`
		Suite   junitSuite `xml:"testsuite"`
	}{Suite: s}, "", "  ")
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, text)
	return err
}

func decimal(seconds float64) string { return fmt.Sprintf("%.3f", seconds) }

func (s *junitSuite) add(name string, seconds float64, verdict check.Verdict, note junitNote) {
	c := junitCase{Name: name, Class: s.Name, Time: decimal(seconds)}
	switch verdict {
	case check.Proved, check.Bounded:
	case check.Violated, check.Failed:
		c.Failure, s.Failures = &note, s.Failures+1
	case check.Unknown:
		c.Skipped, s.Skipped = &note, s.Skipped+1
	default:
		c.Error, s.Errors = &note, s.Errors+1
	}
	s.Cases, s.Tests = append(s.Cases, c), s.Tests+1
}

func (s *junitSuite) addEntries(r *suite.Result) error {
	for _, o := range r.Entries {
		verdict, known := statusTone[o.Status]
		if !known {
			verdict = check.Errored
		}
		note, time := junitNote{Message: string(o.Status)}, 0.0
		if o.Result != nil {
			time = o.Result.Seconds
		}
		if o.Result != nil && o.Status != suite.Met {
			text, err := plainText(o)
			if err != nil {
				return err
			}
			note = junitNote{o.Detail, text}
		}
		s.add(o.Name, time, verdict, note)
	}
	if len(r.MissingShards) > 0 {
		s.add("all shards", 0, check.Errored, junitNote{Message: missingShards(r)})
	}
	return nil
}

func (s *junitSuite) addRows(r *suite.Result) error {
	o := r.Entries[0]
	text, err := plainText(o)
	if err != nil {
		return err
	}
	for _, row := range o.Result.Properties {
		s.add(row.Name, row.Seconds, row.Verdict, junitNote{Message: string(row.Verdict) + ": " + Evidence(row), Text: textIf(isFailure(row.Verdict), text)})
	}
	for _, a := range o.Result.Answers {
		s.add(questionText(a), a.Seconds, a.Verdict, junitNote{Message: a.Reason})
	}
	// Rows that a violation left undecided are only skipped; otherwise someone must carry the blame.
	if o.Status != suite.Met && s.Failures+s.Errors == 0 {
		s.add(o.Result.Command, o.Result.Seconds, check.Errored, junitNote{o.Detail, text})
	}
	return nil
}

func textIf(wanted bool, text string) string {
	if wanted {
		return text
	}
	return ""
}

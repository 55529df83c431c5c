// Package question holds all that the command knows about each question: its arguments and
// flags, the sentences of its answers, its plain list, its picture, its place in a report,
// and how its witnesses are compared and played.
//
// A [Command] turns words into a question. A kind presents one Go type of question, and [Of]
// finds it. Each question declares both in the file that has its name, with its plain list
// and its picture in files beside that, and has one entry in [Commands]. The tools that they
// share are in the packages answer, argument, equivalent, lists and picture.
package question

import (
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"hatcheck/claim"
)

// Commands lists every question that the command line can ask.
var Commands = []*Command{
	&perfectCommand,
	&partitionCommand,
	&dominateCommand,
	&coverCommand,
	&hatsCommand,
	&couplesCommand,
	&pairingCommand,
	&rainbowCommand,
	&coinsCommand,
	&baronCommand,
	&roomsCommand,
	&lowestCommand,
	&modelCommand,
}

// A Command is the way to write a question on the command line.
type Command struct {
	// Use, Short, Long and Example make the help page. Use begins with the command's name.
	Use, Short, Long, Example string
	// PlayHelp is a paragraph for the help page of play, and PlayExample a line for it.
	PlayHelp, PlayExample string
	// TakesFile says that the shell should complete the arguments as names of files.
	TakesFile bool
	// ListsWords says that a plain list holds words, so that --words applies.
	ListsWords bool
	// Uncountable hides --count and its companions from the help page.
	Uncountable bool
	// AddFlags adds the question's own flags, and gives the parser that reads them.
	AddFlags func(*pflag.FlagSet) Parser

	// kinds has one entry for each type of question that the parser may give.
	kinds []anyKind
}

// Name is the word that begins the question.
func (c *Command) Name() string {
	name, _, _ := strings.Cut(c.Use, " ")
	return name
}

// Find gives the command with this name, or nil.
func Find(name string) *Command {
	for _, c := range Commands {
		if c.Name() == name {
			return c
		}
	}
	return nil
}

// Of gives the presenter of a question. Every type of question must have a kind in the table.
func Of(q claim.Question) Presenter {
	for _, c := range Commands {
		for _, k := range c.kinds {
			if presenter, ok := k.present(q); ok {
				return presenter
			}
		}
	}
	panic(fmt.Sprintf("no entry of question.Commands has a kind for %T", q))
}

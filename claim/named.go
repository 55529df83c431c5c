package claim

import "cmp"

// maxDecimals bounds NamedModel.Decimals. An objective's coefficients have at most 19 digits.
const maxDecimals = 30

// A NamedModel is a Model with what is needed to speak of it as the user's file does.
// Its rows, its witnesses and its quantity are those of the Model: the other fields
// serve only messages and plain lists.
type NamedModel struct {
	Model `json:"model"`
	// Names, if given, are the variables as the file calls them, the auxiliary ones left out.
	Names []string `json:"names,omitempty"`
	// Auxiliary counts the last variables, which the file does not have. They stand for
	// its soft clauses and for parts of its XORs.
	Auxiliary int `json:"auxiliary,omitempty"`
	// Decimals says that the quantity is the file's objective times 10^Decimals.
	Decimals int `json:"decimals,omitempty"`
}

// Kind implements Question.
func (NamedModel) Kind() string { return "named-model" }

// Validate implements Question.
func (m NamedModel) Validate() error {
	if m.Names != nil && len(m.Names) != m.Vars-m.Auxiliary {
		return Inputf("the model has %d variables that are not auxiliary, but %d names", m.Vars-m.Auxiliary, len(m.Names))
	}
	return cmp.Or(
		m.Model.Validate(),
		between("the number of auxiliary variables", m.Auxiliary, 0, m.Vars),
		between("the number of decimals", m.Decimals, 0, maxDecimals),
	)
}

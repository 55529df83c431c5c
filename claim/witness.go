package claim

// MarshalWitness writes a witness as JSON, as it stands in a certificate.
func MarshalWitness(w Witness) ([]byte, error) { return witnesses.marshal(w.Form(), w) }

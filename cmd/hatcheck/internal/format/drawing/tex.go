package drawing

import (
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// EscapeTeX writes text so that LaTeX prints it, with no package and no font beyond its own.
func EscapeTeX(text string) string {
	var out strings.Builder
	for _, r := range norm.NFC.String(text) {
		out.WriteString(texCharacter(r))
	}
	return out.String()
}

func texCharacter(r rune) string {
	if spelling, ok := texSpellings[r]; ok {
		return spelling
	}
	switch {
	case strings.ContainsRune(`#$%&_{}\^~"<>|`, r):
		// Only the typewriter font has all of ASCII.
		return fmt.Sprintf(`\texttt{\char%d}`, r)
	case strings.ContainsRune("-`'", r):
		// The braces prevent ligatures, such as -- and ?`.
		return "{}" + string(r)
	case r <= unicode.MaxASCII:
		return string(r)
	case unicode.IsSpace(r):
		return " "
	}
	if accented, ok := texAccented(r); ok {
		return accented
	}
	// A code point keeps two names apart, as a question mark would not.
	return fmt.Sprintf("[%04X]", r)
}

// texAccented spells a Latin letter with one accent.
func texAccented(r rune) (string, bool) {
	parts := []rune(norm.NFD.String(string(r)))
	if len(parts) != 2 || parts[0] > unicode.MaxASCII || !unicode.IsLetter(parts[0]) {
		return "", false
	}
	accent, ok := texAccents[parts[1]]
	return fmt.Sprintf(`\%c{%c}`, accent, parts[0]), ok
}

// texAccents gives the command for each combining accent.
var texAccents = map[rune]rune{
	'\u0300': '`', '\u0301': '\'', '\u0302': '^', '\u0303': '~', '\u0304': '=', '\u0306': 'u', '\u0307': '.',
	'\u0308': '"', '\u030A': 'r', '\u030B': 'H', '\u030C': 'v', '\u0323': 'd', '\u0327': 'c',
}

// texSpellings holds the other characters outside ASCII that sentences and names are likely to have.
var texSpellings = map[rune]string{
	'ß': `{\ss}`, 'æ': `{\ae}`, 'Æ': `{\AE}`, 'œ': `{\oe}`, 'Œ': `{\OE}`, 'ø': `{\o}`, 'Ø': `{\O}`, 'ł': `{\l}`, 'Ł': `{\L}`, 'ı': `{\i}`,
	'–': `{--}`, '—': `{---}`, '‘': "{`}", '’': `{'}`, '“': "{``}", '”': `{''}`, '…': `{\dots}`,
	'−': `$-$`, '·': `$\cdot$`, '×': `$\times$`, '±': `$\pm$`, '≤': `$\le$`, '≥': `$\ge$`, '≠': `$\ne$`, '→': `$\to$`, '∞': `$\infty$`,
	'²': `$^2$`, '³': `$^3$`, '⌊': `$\lfloor$`, '⌋': `$\rfloor$`,

	'α': `$\alpha$`, 'β': `$\beta$`, 'γ': `$\gamma$`, 'δ': `$\delta$`, 'ε': `$\varepsilon$`, 'ζ': `$\zeta$`, 'η': `$\eta$`, 'θ': `$\theta$`,
	'ι': `$\iota$`, 'κ': `$\kappa$`, 'λ': `$\lambda$`, 'μ': `$\mu$`, 'ν': `$\nu$`, 'ξ': `$\xi$`, 'ο': `$o$`, 'π': `$\pi$`,
	'ρ': `$\rho$`, 'σ': `$\sigma$`, 'τ': `$\tau$`, 'υ': `$\upsilon$`, 'φ': `$\varphi$`, 'χ': `$\chi$`, 'ψ': `$\psi$`, 'ω': `$\omega$`,
	'Γ': `$\Gamma$`, 'Δ': `$\Delta$`, 'Θ': `$\Theta$`, 'Λ': `$\Lambda$`, 'Ξ': `$\Xi$`, 'Π': `$\Pi$`,
	'Σ': `$\Sigma$`, 'Φ': `$\Phi$`, 'Ψ': `$\Psi$`, 'Ω': `$\Omega$`,
}

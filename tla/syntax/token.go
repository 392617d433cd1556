package syntax

import "strings"

type tokenKind uint8

const (
	tEOF tokenKind = iota
	// tFenced stands for a token that is not to the right of the enclosing list's bullets.
	tFenced
	tName
	tNumber
	tDecimal
	tString
	tStep
	tOperator
	tDashes
	tEnd
	tDefine
	tComma
	tColon
	tLabel
	tDot
	tBang
	tAt
	tUnderscore
	tLParen
	tRParen
	tLBracket
	tRBracket
	tRBracketSub
	tLBrace
	tRBrace
	tLAngle
	tRAngle
	tRAngleSub
	tArrow
	tGets
	tMapsTo
	tQuantifier
	tFair

	tAssume // the first keyword
	tAssumption
	tAxiom
	tBy
	tCase
	tChoose
	tConstant
	tDef
	tDefineStep
	tElse
	tExcept
	tExtends
	tHave
	tIf
	tIn
	tInstance
	tLambda
	tLet
	tLevel
	tLocal
	tModule
	tNew
	tObvious
	tOnly
	tOther
	tPick
	tProof
	tProve
	tQED
	tRecursive
	tSuffices
	tTake
	tThen
	tTheorem
	tUse
	tVariable
	tWith
	tWitness
)

type token struct {
	kind       tokenKind
	op         operatorID
	column     int32
	start, end int32
	// group is, for an opening bracket, the distance to its partner.
	group int32
}

// spellings lists the fixed tokens, each with its usual spelling first.
var spellings = map[tokenKind]string{
	tDefine: "== ≜", tComma: ",", tColon: ":", tLabel: ":: ∷", tDot: ".", tBang: "!", tAt: "@", tUnderscore: "_",
	tLParen: "(", tRParen: ")", tLBracket: "[", tRBracket: "]", tRBracketSub: "]_", tLBrace: "{", tRBrace: "}",
	tLAngle: "<< ⟨ 〈 \u2329", tRAngle: ">> ⟩ 〉 \u232a", tRAngleSub: ">>_ ⟩_ 〉_ \u232a_", tArrow: "-> →", tGets: "<- ← ⟵", tMapsTo: "|-> ↦ ⟼",
	tQuantifier: `\A \E \AA \EE \forall \exists ∀ ∃ ∀∀ ∃∃`,

	tAssume: "ASSUME", tAssumption: "ASSUMPTION", tAxiom: "AXIOM", tBy: "BY", tCase: "CASE", tChoose: "CHOOSE",
	tConstant: "CONSTANT CONSTANTS", tDef: "DEF DEFS", tDefineStep: "DEFINE", tElse: "ELSE", tExcept: "EXCEPT",
	tExtends: "EXTENDS", tHave: "HAVE", tIf: "IF", tIn: "IN", tInstance: "INSTANCE", tLambda: "LAMBDA", tLet: "LET",
	tLevel: "STATE ACTION TEMPORAL", tLocal: "LOCAL", tModule: "MODULE", tNew: "NEW", tObvious: "OBVIOUS OMITTED",
	tOnly: "ONLY", tOther: "OTHER", tPick: "PICK", tProof: "PROOF", tProve: "PROVE", tQED: "QED",
	tRecursive: "RECURSIVE", tSuffices: "SUFFICES", tTake: "TAKE", tThen: "THEN",
	tTheorem: "THEOREM LEMMA PROPOSITION COROLLARY", tUse: "USE HIDE", tVariable: "VARIABLE VARIABLES",
	tWith: "WITH", tWitness: "WITNESS",
}

// synonyms maps the other spellings of names and quantifiers to the usual ones.
var synonyms = map[string]string{
	"ℕ": "Nat", "ℤ": "Int", "ℝ": "Real",
	`\forall`: `\A`, "∀": `\A`, `\exists`: `\E`, "∃": `\E`, "∀∀": `\AA`, "∃∃": `\EE`,
}

type fixity uint8

const (
	infix fixity = iota
	leftInfix
	prefix
	postfix
)

// operator has a range of precedence. Where two ranges overlap, parentheses are needed.
type operator struct {
	name      string
	fixity    fixity
	low, high uint8
}

// operatorID indexes operators; 0 is no operator.
type operatorID uint8

// operatorRows gives each operator's spellings, joined by spaces, with the canonical one first.
var operatorRows = []struct {
	fixity    fixity
	low, high uint8
	operators []string
}{
	{infix, 1, 1, []string{"=> ⇒ ⟹"}},
	{infix, 2, 2, []string{`<=> \equiv ≡ ⇔ ⟺`, "~> ↝ ⇝", "-+-> ⇸ ⥅"}},
	{leftInfix, 3, 3, []string{`/\ \land ∧`, `\/ \lor ∨`}},
	{prefix, 4, 4, []string{`~ \lnot \neg ¬`}},
	{prefix, 4, 15, []string{"[] □", "<> ◇ ⋄ ◊", "ENABLED", "UNCHANGED"}},
	{infix, 5, 5, []string{
		"=", "# /= ≠", "<", ">", `<= =< \leq ≤`, `>= \geq ≥`, `\in ∈`, `\notin ∉`, `\subseteq ⊆`, `\subset ⊂`,
		`\supseteq ⊇`, `\supset ⊃`, "|- ⊢", "|= ⊨", "-| ⊣", "=| ⫤", ":= ≔", "::= ⩴", `\prec ≺`, `\succ ≻`,
		`\preceq ⪯ ≼`, `\succeq ⪰ ≽`, `\sim ∼`, `\simeq ≃`, `\ll ≪`, `\gg ≫`, `\asymp ≍`, `\approx ≈`, `\cong ≅`,
		`\sqsubset ⊏`, `\sqsubseteq ⊑`, `\sqsupset ⊐`, `\sqsupseteq ⊒`, `\doteq ≐`, `\propto ∝`}},
	{leftInfix, 5, 14, []string{`\cdot ⋅`}},
	{leftInfix, 6, 6, []string{"@@"}},
	{infix, 7, 7, []string{":>", "<:"}},
	{infix, 8, 8, []string{`\`}},
	{leftInfix, 8, 8, []string{`\cap \intersect ∩`, `\cup \union ∪`}},
	{infix, 9, 9, []string{".. ‥", "... …"}},
	{infix, 9, 13, []string{"!! ‼"}},
	{leftInfix, 9, 13, []string{"$", "$$", "?? ⁇", "##", `\uplus ⊎`, `\sqcap ⊓`, `\sqcup ⊔`}},
	{infix, 9, 14, []string{`\wr ≀`}},
	{leftInfix, 10, 10, []string{"+", "++", `\oplus (+) ⊕`}},
	{infix, 10, 11, []string{"%"}},
	{leftInfix, 10, 11, []string{"%%", "|", "|| ‖"}},
	{leftInfix, 10, 13, []string{`\X \times ×`}},
	{prefix, 10, 13, []string{"SUBSET", "UNION", "DOMAIN"}},
	{leftInfix, 11, 11, []string{"-", "--", `\ominus (-) ⊖`}},
	{prefix, 12, 12, []string{"-."}},
	{infix, 13, 13, []string{"/", "//", `\div ÷`, `\oslash (/) ⊘`}},
	{leftInfix, 13, 13, []string{
		"*", "**", "&", "&&", `\odot (.) ⊙`, `\otimes (\X) ⊗`, `\star ⋆`, `\o \circ ∘`, `\bigcirc ◯`, `\bullet ●`}},
	{infix, 14, 14, []string{"^", "^^"}},
	{postfix, 15, 15, []string{"'", "^+ ⁺", "^*", "^#"}},
}

var (
	operators, fixedTokens = buildTables()

	opAnd, opOr   = fixedTokens[`/\`].op, fixedTokens[`\/`].op
	opMinus       = fixedTokens["-"].op
	opNegate      = fixedTokens["-."].op
	opTimes       = fixedTokens[`\X`].op
	opIn, opEqual = fixedTokens[`\in`].op, fixedTokens["="].op
	opBox         = fixedTokens["[]"].op
)

func buildTables() ([]operator, map[string]token) {
	all, fixed := []operator{{}}, map[string]token{}
	for kind, texts := range spellings {
		for text := range strings.FieldsSeq(texts) {
			fixed[text] = token{kind: kind}
		}
	}
	for _, row := range operatorRows {
		for _, texts := range row.operators {
			names := strings.Fields(texts)
			for _, text := range names {
				fixed[text] = token{kind: tOperator, op: operatorID(len(all))}
			}
			all = append(all, operator{names[0], row.fixity, row.low, row.high})
		}
	}
	for _, text := range []string{"ℕ", "ℤ", "ℝ"} {
		fixed[text] = token{kind: tName}
	}
	return all, fixed
}

// Canonical gives the one spelling that the tree uses for an operator. Other names are unchanged.
func Canonical(name string) string {
	if t := fixedTokens[name]; t.kind == tOperator {
		return operators[t.op].name
	}
	return name
}

func (o operator) arity() int {
	if o.fixity == prefix || o.fixity == postfix {
		return 1
	}
	return 2
}

---- MODULE Functions ----
LOCAL INSTANCE Naturals
LOCAL INSTANCE InducePrimitives

Range(f) == {f[key] : key \in DOMAIN f}
Restrict(f, keys) == [key \in keys |-> f[key]]
RestrictDomain(f, Keep(_)) == Restrict(f, {key \in DOMAIN f : Keep(key)})
RestrictValues(f, Keep(_)) == Restrict(f, {key \in DOMAIN f : Keep(f[key])})
IsRestriction(part, whole) == \A key \in DOMAIN part : key \in DOMAIN whole /\ part[key] = whole[key]
Pointwise(f, g, Op(_, _)) == [key \in DOMAIN f |-> Op(f[key], g[key])]

AntiFunction(f) == [image \in Range(f) |-> CHOOSE key \in DOMAIN f : f[key] = image]
Inverse(f, keys, images) ==
  [image \in images |-> IF image \in Range(f) THEN CHOOSE key \in keys : f[key] = image ELSE CHOOSE key \in keys : TRUE]

IsInjective(f) == InduceCardinality(Range(f)) = InduceCardinality(DOMAIN f)
Injection(from, to) == {f \in [from -> to] : IsInjective(f)}
Surjection(from, to) == {f \in [from -> to] : Range(f) = to}
Bijection(from, to) == {f \in Injection(from, to) : Range(f) = to}
ExistsInjection(from, to) == InduceCardinality(from) <= InduceCardinality(to)
ExistsSurjection(from, to) == InduceCardinality(from) >= InduceCardinality(to) /\ (to = {} => from = {})
ExistsBijection(from, to) == InduceCardinality(from) = InduceCardinality(to)

FoldFunctionOnSet(Op(_, _), base, f, keys) == InduceFoldSet(LAMBDA key, sofar : Op(f[key], sofar), base, keys)
FoldFunction(Op(_, _), base, f) == FoldFunctionOnSet(Op, base, f, DOMAIN f)
SumFunctionOnSet(f, keys) == InduceFoldSet(LAMBDA key, total : total + f[key], 0, keys)
SumFunction(f) == SumFunctionOnSet(f, DOMAIN f)
====

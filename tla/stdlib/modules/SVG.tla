---- MODULE SVG ----
LOCAL INSTANCE Integers
LOCAL INSTANCE Sequences
LOCAL INSTANCE TLC
LOCAL INSTANCE InducePrimitives

\* The numbers win over attributes of the same name.
LOCAL Element(tag, numbers, attributes, children, text) ==
  [name |-> tag, attrs |-> [key \in DOMAIN numbers |-> ToString(numbers[key])] @@ attributes, children |-> children, innerText |-> text]

Line(x1, y1, x2, y2, attributes) == Element("line", [x1 |-> x1, y1 |-> y1, x2 |-> x2, y2 |-> y2], attributes, <<>>, "")
Circle(x, y, radius, attributes) == Element("circle", [cx |-> x, cy |-> y, r |-> radius], attributes, <<>>, "")
Rect(x, y, width, height, attributes) == Element("rect", [x |-> x, y |-> y, width |-> width, height |-> height], attributes, <<>>, "")
Image(x, y, width, height, link, attributes) ==
  Element("image", [x |-> x, y |-> y, width |-> width, height |-> height], ("href" :> link) @@ attributes, <<>>, "")
Text(x, y, text, attributes) == Element("text", [x |-> x, y |-> y], attributes, <<>>, text)
Group(children, attributes) == Element("g", <<>>, attributes, children, "")
Svg(children, attributes) == Element("svg", <<>>, attributes, children, "")

SVGDoc(content, x, y, width, height, attributes) ==
  Svg(<<content>>, attributes @@ [xmlns |-> "http://www.w3.org/2000/svg",
        viewBox |-> ToString(x) \o " " \o ToString(y) \o " " \o ToString(width) \o " " \o ToString(height)])
SVGSerialize(document, prefix, number) == InduceWriteText(prefix \o ToString(number) \o ".svg", SVGElemToString(document))

PointOnLine(from, to, parts) == [axis \in {"x", "y"} |-> from[axis] + (to[axis] - from[axis]) \div parts]
====

import { SaxesParser, type SaxesTagPlain } from "saxes";
import { lineError } from "../../../lib/errors.js";

export interface XmlVisitor {
  open: (tag: SaxesTagPlain, line: number) => void;
  close: (tag: SaxesTagPlain) => void;
  text: (text: string) => void;
}

/** Walks through an XML document in order. */
export function visitXml(path: string, xml: string, visitor: XmlVisitor): void {
  const parser = new SaxesParser<{ xmlns: false }>();
  parser.on("opentag", (tag) => visitor.open(tag, parser.line));
  parser.on("closetag", visitor.close);
  parser.on("text", visitor.text);
  parser.on("cdata", visitor.text);
  parser.on("error", ({ message }) => {
    throw lineError(path, parser.line, `broken XML: ${message.replace(/^\d+:\d+: /, "")}`);
  });
  parser.write(xml).close();
}

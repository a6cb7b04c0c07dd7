import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Cell } from "../../notebook.js";

/** The site's own classes for code, so that a cell keeps its colours when it becomes an editor. */
const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "hljs-keyword" },
  { tag: [tags.string, tags.special(tags.string), tags.regexp], class: "hljs-string" },
  { tag: tags.number, class: "hljs-number" },
  { tag: tags.comment, class: "hljs-comment" },
  {
    tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.typeName],
    class: "hljs-title",
  },
]);
const THEME = EditorView.theme({
  "&.cm-focused": { outline: "2px solid var(--accent)", outlineOffset: "-1px" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: 1.5 },
  ".cm-content": { padding: "12px 0", caretColor: "var(--ink)" },
  ".cm-line": { padding: "0 12px" },
  ".cm-placeholder": { color: "var(--faint)" },
});
const FOR_CODE = [
  javascript({ typescript: true }),
  syntaxHighlighting(COLOURS),
  indentOnInput(),
  bracketMatching(),
  placeholder("TypeScript. Shift+Enter runs it."),
];
const FOR_NOTES = [
  EditorView.contentAttributes.of({ spellcheck: "true" }),
  placeholder("Your note, in Markdown. Shift+Enter shows it."),
];

/** An editor of a cell, which a screen reader calls `label`. Tab is left to the browser, to leave by. */
export function newEditor(
  { kind, source }: Pick<Cell, "kind" | "source">,
  label: string,
  on: { edit: (source: string) => void; submit: () => unknown },
): EditorView {
  function run(): boolean {
    on.submit();
    return true;
  }
  const submitKeys = ["Shift-Enter", "Mod-Enter"].map((key) => ({ key, run }));
  const extensions = [
    keymap.of([...submitKeys, ...defaultKeymap, ...historyKeymap]),
    history(),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label }),
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) on.edit(state.doc.toString());
    }),
    THEME,
    kind === "code" ? FOR_CODE : FOR_NOTES,
  ];
  return new EditorView({ doc: source, extensions });
}

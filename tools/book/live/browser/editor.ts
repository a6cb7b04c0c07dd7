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

interface EditorOptions {
  source: string;
  isCode: boolean;
  label: string;
  onEdit: (source: string) => void;
  onSubmit: () => unknown;
}

/** An editor. Tab is left to the browser, so that the keyboard can always leave. */
export function newEditor({ source, isCode, label, onEdit, onSubmit }: EditorOptions): EditorView {
  function submit(): boolean {
    onSubmit();
    return true;
  }
  const submitKeys = ["Shift-Enter", "Mod-Enter"].map((key) => ({ key, run: submit }));
  return new EditorView({
    doc: source,
    extensions: [
      keymap.of([...submitKeys, ...defaultKeymap, ...historyKeymap]),
      history(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) onEdit(state.doc.toString());
      }),
      isCode ? FOR_CODE : FOR_NOTES,
    ],
  });
}

export function replaceText(editor: EditorView, text: string): void {
  editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: text } });
}

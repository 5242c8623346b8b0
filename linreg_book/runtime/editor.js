// CodeMirror, set up for a few lines of Python. `make runtime` bundles this file with esbuild.
import * as commands from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

/** @type {import("@codemirror/state").StateEffectType<number | null>} */
const blame = StateEffect.define();

/** The line at fault, marked until the next edit. */
const faultyLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, newDoc }) {
    const effect = effects.find((one) => one.is(blame));
    if (!effect) return docChanged ? Decoration.none : marks;
    if (!effect.value || effect.value > newDoc.lines) return Decoration.none;
    const { from } = newDoc.line(effect.value);
    return Decoration.set(Decoration.line({ class: "ll-faulty" }).range(from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** A line that wraps carries on inside its own indentation, which in Python has a meaning. */
const hangingIndents = EditorView.decorations.compute(["doc"], ({ doc }) =>
  Decoration.set(
    Array.from(doc.iterLines(), (text, k) => {
      const style = `--hang: ${text.search(/[^ ]|$/) + 2}ch`;
      return Decoration.line({ attributes: { style } }).range(doc.line(k + 1).from);
    }),
  ),
);

/**
 * A reader who is only tabbing through the page passes by, and changes nothing. Once they have
 * clicked or typed, Tab indents, and CodeMirror's own Escape, then Tab, leaves.
 * @param {boolean} begun
 */
function tabIndentsOnceBegun(begun) {
  /** @param {boolean} now */
  const note = (now) => void (begun = now);
  return [
    EditorView.domEventObservers({
      pointerdown: () => note(true),
      keydown: ({ key }) => note(begun || !["Tab", "Shift"].includes(key)),
      input: () => note(true),
      blur: () => note(false),
    }),
    keymap.of([
      {
        key: "Tab",
        run: (view) => begun && commands.indentMore(view),
        shift: (view) => begun && commands.indentLess(view),
      },
    ]),
  ];
}

/**
 * Take a textarea's place, with its text, selection and focus.
 * @param {HTMLTextAreaElement} area
 * @param {() => void} onEdit
 * @returns {import("./textbox.js").Editor}
 */
export function replaceTextarea(area, onEdit) {
  const view = new EditorView({
    doc: area.value,
    selection: { anchor: area.selectionStart, head: area.selectionEnd },
    extensions: [
      pythonLanguage,
      syntaxHighlighting(classHighlighter),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      lineNumbers(),
      faultyLine,
      hangingIndents,
      commands.history(),
      keymap.of([...commands.defaultKeymap, ...commands.historyKeymap]),
      tabIndentsOnceBegun(document.activeElement === area),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({
        "aria-label": area.getAttribute("aria-label") ?? "",
        "aria-describedby": area.getAttribute("aria-describedby") ?? "",
      }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onEdit()),
    ],
  });
  const focused = document.activeElement === area;
  area.replaceWith(view.dom);
  if (focused) view.focus();
  /** @param {string} insert */
  const write = (insert) =>
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert },
      annotations: commands.isolateHistory.of("full"),
    });
  return {
    read: () => view.state.doc.toString(),
    write,
    show: write,
    focus: () => view.focus(),
    undo: () => commands.undo(view),
    indent: () => commands.indentMore(view),
    outdent: () => commands.indentLess(view),
    mark: (line) => view.dispatch({ effects: blame.of(line) }),
  };
}

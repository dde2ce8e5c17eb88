// The list of lines, with naming, starring and deleting the one on the board, and the tree's limit.

import { find, setText } from "../dom.js";
import { formatNumber, gettext, interpolate, ngettext } from "../i18n.js";
import { create, lineName, lineResult, markCurrent, ORIGINS, slot } from "./labels.js";
import { bestLine } from "./lines.js";

/** @import { Line } from "./lines.js" */
/** @import { Panel } from "./panel.js" */

/**
 * @param {Line} line
 * @param {boolean} isBest
 * @returns {[className: string, text: string][]}
 */
function describe(line, isBest) {
  const { saved } = line;
  /** @type {([string, string] | false | undefined)[]} */
  const parts = [
    ["line-name", lineName(line)],
    // Translators: This and the next two are tags on a line of moves.
    saved?.starred && ["tag star", gettext("starred")],
    isBest && ["tag gold", gettext("best")],
    saved ? ["tag", ORIGINS[saved.origin]] : ["tag bad", gettext("not saved yet")],
    ["line-result", lineResult(line)],
  ];
  return parts.filter((part) => Array.isArray(part));
}

/** @type {WeakMap<Element, string>} */
const drawnText = new WeakMap();

/**
 * @param {Element} element
 * @param {[className: string, text: string][]} parts
 */
function fill(element, parts) {
  if (drawnText.get(element) === String(parts)) return;
  drawnText.set(element, String(parts));
  element.replaceChildren(...parts.flatMap(([name, text]) => [create("span", name, text), " "]));
}

export class LineList {
  /** @type {Line[] | null} */
  #drawn = null;
  #nameShown = "";

  /** @param {Panel} panel */
  constructor(panel) {
    const { element, board, cursor } = panel;
    this.panel = panel;
    this.list = slot(element, "lines");
    this.nameField = find(element, "[name=name]", HTMLInputElement);
    this.dialog = find(element, "dialog", HTMLDialogElement);

    board.listen(this.list, "keydown", (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!step || !cursor.line) return;
      event.preventDefault();
      const line = cursor.lines[cursor.line.number - 1 + step];
      if (line) cursor.goToLine(line);
    });
    panel.onSubmit("rename", () => this.#rename());
    panel.onClick("star", () => this.#star());
    panel.onClick("delete-it", () => this.#delete());
    panel.onClick("drop", () => this.#dropOldest());
    board.listen(slot(element, "delete"), "click", () => {
      if (cursor.line) fill(slot(element, "to-delete"), describe(cursor.line, false));
      this.dialog.showModal();
    });
  }

  draw() {
    const { element, cursor } = this.panel;
    const { lines, line } = cursor;
    const best = bestLine(lines);
    const hadFocus = this.list.contains(document.activeElement);
    if (lines !== this.#drawn) this.#drawRows(best);
    this.#drawn = lines;
    const row = line && this.list.children[line.number - 1];
    markCurrent(this.list, row?.querySelector("button"), hadFocus);
    setText(slot(element, "line-count"), lines.length);
    fill(slot(element, "this-line"), line ? describe(line, line === best) : []);
    slot(element, "star").setAttribute("aria-pressed", String(Boolean(line?.saved?.starred)));
    // A name that is being typed outlasts a redraw.
    const name = line?.saved?.name ?? "";
    if (this.#nameShown !== `${line?.number} ${name}`) this.nameField.value = name;
    this.#nameShown = `${line?.number} ${name}`;
    this.#drawLimit();
  }

  /** @param {Line | undefined} best */
  #drawRows(best) {
    const { list } = this;
    const { lines } = this.panel.cursor;
    while (list.children.length > lines.length) list.lastElementChild?.remove();
    while (list.children.length < lines.length) {
      const button = Object.assign(create("button", ""), { type: "button", tabIndex: -1 });
      button.dataset.line = String(list.children.length + 1);
      list.append(create("li", "", button));
    }
    for (const [at, line] of lines.entries())
      fill(list.children[at].children[0], describe(line, line === best));
  }

  #drawLimit() {
    const { element, tree } = this.panel;
    const { summary, droppable: count } = tree;
    slot(element, "limit").hidden = !summary?.nearLimit;
    if (!summary?.nearLimit) return;
    const usage = gettext(
      "This deal is near its limit: you have %(lines)s of %(most_lines)s lines, and %(moves)s of %(most_moves)s moves.",
    );
    const figures = {
      lines: formatNumber(summary.lineCount),
      most_lines: formatNumber(summary.mostLines),
      moves: formatNumber(summary.moveCount),
      most_moves: formatNumber(summary.mostMoves),
    };
    const offer = ngettext(
      "Drop the oldest unnamed line that didn't win",
      "Drop the %(count)s oldest unnamed lines that didn't win",
      count,
    );
    setText(slot(element, "usage"), interpolate(usage, figures));
    setText(slot(element, "drop"), interpolate(offer, { count }));
    slot(element, "drop").hidden = !count;
    slot(element, "nothing-to-drop").hidden = count > 0;
  }

  async #rename() {
    const name = this.nameField.value;
    await this.panel.tree.edit(await this.panel.savedLine(), { name });
    this.panel.say(
      name.trim() ? gettext("The line is named.") : gettext("The line has no name now."),
    );
  }

  async #star() {
    const line = await this.panel.savedLine();
    await this.panel.tree.edit(line, { starred: !line.starred });
  }

  async #delete() {
    const { panel } = this;
    const { cursor, tree, board } = panel;
    const text = cursor.line?.text;
    await panel.allSent();
    const line = cursor.lines.find((each) => each.text === text);
    if (!line) return;
    // The board leaves first, or its next move would bring the line back.
    if (line === cursor.line) cursor.leaveLine();
    await panel.allSent();
    board.sync.forgetRefused(line.text);
    if (line.saved) await tree.delete(line.saved);
    await this.#afterRemoving(gettext("The line is deleted."));
  }

  async #dropOldest() {
    const { tree } = this.panel;
    await this.panel.allSent();
    const before = tree.lines.length;
    await tree.dropOldest();
    const count = before - tree.lines.length;
    const template = ngettext("Dropped %(count)s line.", "Dropped %(count)s lines.", count);
    await this.#afterRemoving(interpolate(template, { count }));
  }

  /** @param {string} text */
  async #afterRemoving(text) {
    await this.panel.board.sync.resendRefused();
    this.panel.actions.focus();
    this.panel.say(text);
  }
}

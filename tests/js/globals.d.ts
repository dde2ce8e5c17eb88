// What `tsc` can't learn from static/js: the page's custom events, and other scripts' globals.

import type { Move } from "../../static/js/board/rules.js";
import type { BoardSummary } from "../../static/js/board/state.js";

declare global {
  /** Django's JavaScript catalogue. */
  var django:
    | {
        gettext(text: string): string;
        ngettext(singular: string, plural: string, count: number): string;
      }
    | undefined;
  var htmx:
    | {
        process(element: Element): void;
        ajax(verb: string, url: string, context: { source: Element; swap: string }): Promise<void>;
      }
    | undefined;

  type HtmxRequestEvent = CustomEvent<{ xhr: XMLHttpRequest; requestConfig?: { verb: string } }>;

  interface GlobalEventHandlersEventMap {
    // The board sends these.
    "board:change": CustomEvent<BoardSummary>;
    "board:delivered": CustomEvent<{ play: number | null; status: string }>;
    "board:over": CustomEvent<{ play: number | null; status: string }>;
    // The board listens for these.
    "board:deliver": CustomEvent<{
      done(game: BoardSummary & { play: number | null }): void;
      failed?(reason: string): void;
    }>;
    "board:hint": CustomEvent<{ move: Move }>;
    "board:lock": CustomEvent<{ message?: string } | null>;
    "board:refresh": CustomEvent;
    "board:rewind": CustomEvent<{ moves: number }>;

    "live:refresh": CustomEvent<{ part: string }>;
    "live:payload": CustomEvent<{ topic: string; payload: Record<string, number> }>;

    "htmx:beforeOnLoad": HtmxRequestEvent;
    "htmx:beforeSend": HtmxRequestEvent;
    "htmx:afterSwap": CustomEvent;
    "htmx:timeout": CustomEvent;
    "htmx:beforeCleanupElement": CustomEvent;
    "htmx:configRequest": CustomEvent<{ headers: Record<string, string> }>;
    "htmx:confirm": CustomEvent<{
      elt: Element;
      verb: string;
      issueRequest(skipConfirm: boolean): void;
    }>;
    "htmx:oobBeforeSwap": CustomEvent<{
      target: HTMLElement;
      fragment: ParentNode;
      shouldSwap: boolean;
    }>;
    "htmx:responseError": HtmxRequestEvent;
    "htmx:sendError": HtmxRequestEvent;
  }

  /** `redraw` comes from a `BoardState`. */
  type PageEvents = DocumentEventMap & WindowEventMap & { redraw: Event };

  /** Background Sync, in Chromium only. */
  interface ServiceWorkerRegistration {
    sync: { register(tag: string): Promise<void> };
  }

  interface Element {
    moveBefore?(node: Node, child: Node | null): void;
  }
}

// The conversation: its turns, the ways in which one starts, and the browser's history.

import { keepText, takeQuestions } from "./composer.js";
import { byId, replace } from "./dom.js";
import { showExamples } from "./examples.js";
import { takeFiles } from "./files.js";
import { chooseLanguage, language, languageTag, say } from "./language.js";
import { linkedTo } from "./links.js";
import { recall, remember } from "./memory.js";
import "./tools.js";
import { Turn } from "./turn.js";

// With the longest question, and at four bytes a character, a request still fits the server's 64 KB.
const MOST_HISTORY_CHARACTERS = 12_000;

let chat;
let turns = [];

const hooks = {
  choose: ask,
  askAnew: (request) => add({ request }),
  refused: keepText,
  changed: () => remember(chat, turns.map((turn) => turn.record)),
};

function add(record) {
  const turn = new Turn(record, hooks);
  turns.push(turn);
  byId("turns").append(turn.element);
  showStage();
  turn.start();
}

function ask(query, earlier = turns.findLast((turn) => turn.questions.length)) {
  if (turns.some((turn) => turn.isWaiting && turn.questions.at(-1) === query)) return;
  const history = [...(earlier?.questions ?? [])];
  while (JSON.stringify(history).length > MOST_HISTORY_CHARACTERS) history.shift();
  const request = {
    query,
    history,
    timezone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    // Many short questions are the same in both scripts.
    ...(language === "zh-Hant" && /\p{Script=Han}/u.test(query) && { lang: language }),
  };
  add({ request });
}

function showStage() {
  byId("welcome").hidden = turns.length > 0;
  byId("restart").hidden = turns.length === 0;
  byId("question").placeholder = say(turns.length ? "nextQuestion" : "firstQuestion");
  if (!turns.length) showExamples(ask);
}

function translate() {
  document.documentElement.lang = languageTag();
  byId("language").value = language;
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = say(node.dataset.text);
  for (const node of document.querySelectorAll("[data-label]")) node.ariaLabel = say(node.dataset.label);
  for (const turn of turns) turn.render();
}

/** Shows the chat of the present entry in the browser's history. A new entry starts one, from any link it has. */
function arrive() {
  if (!history.state) history.replaceState({ chat: `${Date.now()}.${Math.random()}` }, "");
  if (history.state.chat === chat) return turns.forEach((turn) => turn.closeEvidence());
  for (const turn of turns) turn.cancel();
  chat = history.state.chat;
  turns = recall(chat).map((record) => new Turn(record, hooks));
  replace(byId("turns"), turns.map((turn) => turn.element));
  for (const turn of turns) turn.render();
  const link = linkedTo(location);
  if (link && !turns.length) add({ link });
  showStage();
}

takeQuestions(ask);
takeFiles((file) => add({ file }));
addEventListener("popstate", arrive);
addEventListener("signin", showStage);

byId("restart").addEventListener("click", () => {
  history.pushState(null, "", location.pathname);
  arrive();
  byId("question").focus();
});

byId("language").addEventListener("change", (event) => {
  chooseLanguage(event.target.value);
  translate();
  showStage();
});

translate();
arrive();

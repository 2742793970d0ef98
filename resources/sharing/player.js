// Turns the pages, and shows their words, controls and tasks. All text goes in as text, never as markup.

let pageIndex = 0;
let viewIndex = 0;
const solvedPages = new Set();

function element(tag, text, className) {
  return Object.assign(document.createElement(tag), { textContent: text ?? "", className: className ?? "" });
}

function buttonFor(text, act, className) {
  return Object.assign(element("button", text, className), { type: "button", onclick: act });
}

function showView(view) {
  byId("player").className = `${view.kind ?? ""} ${story.isLesson ? "lesson" : ""}`;
  byId("title").textContent = view.title;
  Object.assign(byId("answer"), { textContent: view.answer ?? "", className: view.isTrouble ? "trouble" : "" });
  byId("caption").replaceChildren(...view.caption.split("\n").filter(Boolean).map((line) => element("p", line)));
  if (view.try) byId("caption").append(element("p", "Try: " + view.try, "accent"));
  byId("footnote").textContent = view.footnote ?? "";
  byId("figures").replaceChildren(...(view.figures ?? []).map(([title, value, detail, isAlarming]) => {
    const card = element("div");
    card.append(element("small", title), element("b", value), element("small", detail, isAlarming ? "trouble" : ""));
    return card;
  }));
  picture.show(view);
}

// A view's index counts through the controls' labels, the last control changing fastest.
function chooseView(page, index) {
  viewIndex = index;
  let stride = page.views.length;
  byId("controls").replaceChildren(...page.controls.map((control) => {
    const step = (stride /= control.labels.length);
    const chosen = Math.floor(index / step) % control.labels.length;
    const group = element("div");
    group.append(element("span", control.title + ":"), ...control.labels.map((label, place) => {
      const choice = buttonFor(label, () => chooseView(page, index + (place - chosen) * step));
      choice.setAttribute("aria-pressed", place === chosen);
      return choice;
    }));
    return group;
  }));
  showView(page.views[index]);
  if (page.task?.kind === "goal") showTask(page);
}

// Reads "1,500", "1 500" and "1,5", with or without the task's own unit. Anything else gives NaN.
function numberIn(typed, unit) {
  const [, digits, written] = typed.trim().toLowerCase().match(/^\$?([\d.,\s]*\d)\s*(\D*)$/) ?? [];
  if (!digits || (unit && !unit.toLowerCase().startsWith(written) && !(unit === "times" && /^[x×]$/.test(written)))) return NaN;
  const plain = digits.replace(/\s/g, "");
  return Number(/^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(plain) ? plain.replace(/,/g, "") : plain.replace(",", "."));
}

// Adds the means of answering to the form, and gives a function that says why the answer is not right, or "" if it is.
function addAnswering(form, task, view) {
  if (task.kind === "choice") {
    for (const [index, choice] of task.choices.entries()) {
      const label = element("label", " " + choice.text);
      label.prepend(Object.assign(element("input"), { type: "radio", name: "answer", value: index }));
      form.append(label);
    }
    const chosen = () => task.choices[form.elements.answer.value];
    return () => (!chosen() ? "Choose one first." : chosen().isRight ? "" : "Not that one. Try again.");
  }
  if (task.kind === "number") {
    const label = element("label", " " + task.unit);
    label.prepend(Object.assign(element("input"), { type: "text", name: "answer", inputMode: "decimal", autocomplete: "off" }));
    form.append(label);
    return () => {
      const number = numberIn(form.elements.answer.value, task.unit);
      if (Number.isNaN(number)) return task.unit ? `Type a number, in ${task.unit}.` : "Type a number.";
      if (Math.abs(number - task.number) <= (task.tolerance + 1e-9) * Math.abs(task.number)) return "";
      return number < task.number ? "That is too low. Try again." : "That is too high. Try again.";
    };
  }
  const goals = view.goals ?? [{ words: "That cannot be built", isMet: false }];
  form.append(...goals.map((goal) => element("p", (goal.isMet ? "✓ " : "✗ ") + goal.words, goal.isMet ? "right" : "")));
  return () => (goals.every((goal) => goal.isMet) ? "" : "Not yet. Change something, and check again.");
}

function showTask(page) {
  const form = byId("task");
  const task = page.task;
  form.replaceChildren();
  if (!task) return;
  const view = page.views[viewIndex];
  const reply = element("p");
  const explanation = element("p");
  const say = (text, className) => {
    Object.assign(reply, { textContent: text, className });
    requestAnimationFrame(() => explanation.scrollIntoView({ block: "center" }));
  };
  const explain = () => (explanation.textContent = task.explanation ?? view.explanation);
  reply.setAttribute("aria-live", "polite");
  form.append(element("small", "Your turn"), element("p", task.question));
  if (task.kind === "unchecked") {
    form.append(element("p", "Only the Fabricscape program can check this one.", "accent"));
    if (task.explanation) form.append(buttonFor("Show the answer", explain));
  } else {
    const whyWrong = addAnswering(form, task, view);
    form.append(element("button", "Check", "primary"));
    form.onsubmit = (event) => {
      event.preventDefault();
      explanation.textContent = "";
      if (whyWrong()) return say(whyWrong(), "trouble");
      say("✓ Right.", "right");
      explain();
      const outcomes = task.choices.filter((choice) => choice.outcome).map((choice) => element("p", `${choice.text}: ${choice.outcome}`));
      explanation.prepend(...outcomes);
      solvedPages.add(page);
      showPlace();
      if (task.after) showView(task.after);
    };
  }
  if (task.hint) form.append(buttonFor("Hint", () => say(task.hint, "accent")));
  form.append(reply, explanation);
}

function showPlace() {
  const tasks = story.pages.filter((page) => page.task && page.task.kind !== "unchecked").length;
  byId("place").textContent = `${pageIndex + 1} of ${story.pages.length}` + (tasks > 0 ? ` · ${solvedPages.size} of ${tasks} solved` : "");
  Object.assign(byId("progress"), { max: story.pages.length, value: pageIndex + 1 });
  byId("back").disabled = pageIndex === 0;
  byId("next").disabled = pageIndex === story.pages.length - 1;
}

function turnTo(index) {
  const page = story.pages[index];
  if (!page) return;
  pageIndex = index;
  chooseView(page, page.first);
  showTask(page);
  showPlace();
  for (const scrolled of [window, byId("words")]) scrolled.scrollTo(0, 0);
}

byId("back").onclick = () => turnTo(pageIndex - 1);
byId("next").onclick = () => turnTo(pageIndex + 1);
document.addEventListener("keydown", (event) => {
  const by = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 }[event.key];
  if (by && event.target.tagName !== "INPUT" && !event.altKey) turnTo(pageIndex + by);
});
byId("stills").hidden = true;
byId("player").hidden = false;
turnTo(0);

import { describeInBrowser } from "../../support/browser.js";
import {
  attachRecorder,
  buildForm,
  buildScriptTag,
  flushRecorder,
  listStorageKeys,
  pasteText,
  readIndicatorText,
  startTinyMce,
  submitForm,
  TEXTAREA_HTML,
  TINYMCE_SCRIPT_HTML,
  useRecorderSite,
  waitForStatus,
} from "../../support/recorder-site.js";

describeInBrowser("the recorder in a field", () => {
  const site = useRecorderSite();

  async function startRecording(body = TEXTAREA_HTML, options = {}) {
    const session = await site.createSession();
    const page = await site.openPage(body);
    await attachRecorder(page, { ...session.options, ...options });
    return { work: session, page };
  }

  async function startRecordingTinyMce(settings = {}) {
    const session = await site.createSession();
    const page = await site.openPage(
      TINYMCE_SCRIPT_HTML + (settings.inline ? `<div id="field"></div>` : `<textarea id="field"></textarea>`),
    );
    await page.evaluate(
      async ([options, settings]) => {
        const attachToEditor = (field) => (window.recorder = Keywitness.record({ ...options, field }));
        const [editor] = await tinymce.init({
          selector: "#field",
          license_key: "gpl",
          setup: attachToEditor,
          ...settings,
        });
        editor.focus();
      },
      [session.options, settings],
    );
    return { work: session, page };
  }

  const EDITORS = [
    ["a textarea", () => startRecording()],
    ["a contenteditable", () => startRecording(`<div id="field" contenteditable></div>`)],
    ["TinyMCE", () => startRecordingTinyMce()],
    ["inline TinyMCE", () => startRecordingTinyMce({ inline: true })],
  ];

  test.each(EDITORS)(
    "%s: typing, correcting, pasting, moving and undoing get the right origin",
    async (_, startEditor) => {
      const { work: session, page } = await startEditor();
      const pressKeys = async (...keys) => {
        for (const key of keys) {
          await page.keyboard.press(key);
          // TinyMCE completes a cut or paste on a timer, which must fire before the next key.
          await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 20)));
        }
      };
      await page.keyboard.type("Rivers shape towms");
      await pressKeys("Backspace", "Backspace");
      await page.keyboard.type("ns.\nFloods undo all of it.");
      await pressKeys("Shift+Home", "Control+x", "Control+v", "Shift+Home", "Backspace", "Control+z", "Control+End");
      await page.keyboard.type("\nQuote: xx");
      await pressKeys("Shift+ArrowLeft", "Shift+ArrowLeft");
      await pasteText(page, "words from elsewhere");
      await page.keyboard.type(".");
      await flushRecorder(page);

      const { composition } = await session.fetchFields("composition { text }");
      expect(await page.evaluate(() => recorder.text())).toBe(composition.text);
      expect(await session.fetchTextByOrigin()).toEqual([
        ["TYPED", "Rivers shape towns.\nFloods undo all of it.\nQuote: "],
        ["PASTED", "words from elsewhere"],
        ["TYPED", "."],
      ]);
      expect(await readIndicatorText(page)).toBe("Your typing in this field is being recorded.");
      expect(await listStorageKeys(page)).toEqual([]);
    },
  );

  test("key codes, modifiers, repeats, focus losses and the device are recorded", async () => {
    const { work: session, page } = await startRecording(`<input id="field"><input id="other">`);
    await page.keyboard.down("Shift");
    await page.keyboard.down("KeyA");
    await page.keyboard.down("KeyA");
    await page.keyboard.up("Shift");
    await page.keyboard.up("KeyA");
    await page.click("#other");
    await page.keyboard.type("not recorded");
    await flushRecorder(page);

    expect((await session.fetchEvents("type code key keyCode repeat modifiers")).map(Object.values)).toEqual([
      ["DOWN", "ShiftLeft", "Shift", 16, false, ["SHIFT"]],
      ["DOWN", "KeyA", "A", 65, false, ["SHIFT"]],
      ["DOWN", "KeyA", "A", 65, true, ["SHIFT"]],
      ["UP", "ShiftLeft", "Shift", 16, false, []],
      ["UP", "KeyA", "a", 65, false, []],
    ]);
    expect(await session.fetchFields("streams { device { userAgent touch } } composition { focusLosses }")).toEqual({
      streams: [{ device: { userAgent: expect.stringContaining("Chrome"), touch: false } }],
      composition: { focusLosses: 1 },
    });
  });

  test("keys that are handled in a burst keep the times at which they were pressed", async () => {
    const { work: session, page } = await startRecording();
    const devtools = await site.context.newCDPSession(page);
    const start = Date.now() / 1000;
    for (const [type, delay] of [
      ["keyDown", 0],
      ["keyUp", 0.08],
      ["keyDown", 3],
      ["keyUp", 3.1],
    ]) {
      await devtools.send("Input.dispatchKeyEvent", { type, key: "a", code: "KeyA", timestamp: start + delay });
    }
    await flushRecorder(page);
    const times = (await session.fetchEvents("time")).map(({ time }) => time);
    expect(times.map((time) => Math.round((time - times[0]) / 10) * 10)).toEqual([0, 80, 3000, 3100]);
  });

  test("a keydown with the time stamp of an earlier press gets the time at which it is handled", async () => {
    const { work: session, page } = await startRecording();
    const devtools = await site.context.newCDPSession(page);
    const timestamp = Date.now() / 1000;
    for (const event of [{ type: "keyDown", timestamp }, { type: "keyUp" }, { type: "keyDown", timestamp }]) {
      await devtools.send("Input.dispatchKeyEvent", { ...event, key: "a", code: "KeyA" });
    }
    await flushRecorder(page);
    const [, release, secondPress] = await session.fetchEvents("time");
    expect(secondPress.time).toBeGreaterThan(release.time);
  });

  test("scripted input isn't recorded as typing, and the field's handlers can't hide key events", async () => {
    const { work: session, page } = await startRecording();
    await page.evaluate(() => field.addEventListener("keydown", (event) => event.stopImmediatePropagation(), true));
    await page.keyboard.type("mine ");
    await page.evaluate(() => {
      for (const key of "forged ") {
        field.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        document.execCommand("insertText", false, key);
      }
      field.value += "and set";
    });
    await flushRecorder(page);
    expect(await session.fetchTypedKeys()).toBe("mine ");
    expect(await session.fetchTextByOrigin()).toEqual([
      ["TYPED", "mine "],
      ["UNRECORDED", "forged and set"],
    ]);
  });

  test("a drop and an input method's text keep their input types, and surrogate pairs aren't split", async () => {
    const { work: session, page } = await startRecording();
    const devtools = await site.context.newCDPSession(page);
    await devtools.send("Input.imeSetComposition", { text: "😀", selectionStart: 2, selectionEnd: 2 });
    await devtools.send("Input.insertText", { text: "😁" });
    const box = await page.locator("#field").boundingBox();
    const data = { items: [{ mimeType: "text/plain", data: "dropped" }], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await devtools.send("Input.dispatchDragEvent", { type, x: box.x + 100, y: box.y + 10, data });
    }
    await page.waitForFunction(() => field.value.includes("dropped"));
    await flushRecorder(page);
    expect((await session.fetchEdits("inputType position removed text")).map(Object.values)).toEqual([
      ["initialText", 0, 0, ""],
      ["insertCompositionText", 0, 0, "😀"],
      ["insertCompositionText", 0, 2, "😁"],
      ["insertFromDrop", 2, 0, "dropped"],
    ]);
  });

  test("a key in a long document sends only its own change", async () => {
    const paragraphs = "<p>All work and <b>no play</b> makes a long essay longer.</p>\n".repeat(1100);
    const { work: session, page } = await startRecording(`<div id="field" contenteditable>\n${paragraphs}</div>`);
    await page.keyboard.press("ArrowDown");
    await page.keyboard.type("xy");
    await flushRecorder(page);
    const [initial, ...edits] = await session.fetchEdits("position removed text");
    expect(initial.text.length).toBeGreaterThan(50_000);
    expect(edits).toEqual([
      { position: 48, removed: 0, text: "x" },
      { position: 49, removed: 0, text: "y" },
    ]);
  });

  test.each([
    [`<input id="field" type="password">`, {}, "Keywitness never records a password field."],
    [`<input id="field" autocomplete="current-password">`, {}, "Keywitness never records a password field."],
    [`<div id="field"></div>`, {}, "Keywitness records a textarea, a text input, a contenteditable or a TinyMCE"],
    [TEXTAREA_HTML, { token: "" }, `Keywitness needs the option "token".`],
  ])("%s %j is rejected", async (body, options, message) => {
    await expect(startRecording(body, options)).rejects.toThrow(message);
  });

  test("a field is not recorded twice at once", async () => {
    const { work: session, page } = await startRecording();
    await expect(attachRecorder(page, session.options)).rejects.toThrow("Keywitness is already recording this field.");
  });

  test("a field that becomes a password field is never recorded again, and its unsent typing is discarded", async () => {
    const { work: session, page } = await startRecording(`<input id="field">`);
    await page.keyboard.type("name");
    await flushRecorder(page);
    await page.keyboard.type("se");
    await page.evaluate(() => (field.type = "password"));
    await page.keyboard.type("cr");
    expect(await page.evaluate(() => recorder.text())).toBe("");
    await page.evaluate(() => (field.type = "text"));
    await page.keyboard.type("et");
    await flushRecorder(page);
    expect(await session.fetchTypedKeys()).toBe("name");
    expect(await readIndicatorText(page)).toBe("Your typing is not being recorded.");
  });

  test("a password field inside an editable element is not recorded", async () => {
    const { work: session, page } = await startRecording(
      `<div id="field" contenteditable><p>a</p><input type="password"></div>`,
    );
    await page.keyboard.type("b");
    await page.locator("input").pressSequentially("secret");
    await flushRecorder(page);
    expect(await session.fetchTypedKeys()).toBe("b");
  });

  test("the indicator is styled under a strict CSP, describes the field, and is removed by stop()", async () => {
    const { work: session, page } = await startRecording(TEXTAREA_HTML, { label: "<b>Aufnahme</b>" });
    const status = page.getByRole("status");
    expect(await status.textContent()).toBe("<b>Aufnahme</b>");
    expect((await status.locator("span").boundingBox()).width).toBeGreaterThan(5);
    const field = page.getByRole("textbox", { name: "Essay", exact: true });
    expect(await field.getAttribute("aria-describedby")).toBe(await status.getAttribute("id"));

    await page.keyboard.type("on");
    await page.evaluate(() => recorder.stop());
    await page.keyboard.type("off");
    await flushRecorder(page);
    expect(await session.fetchTypedKeys()).toBe("on");
    expect(await status.count()).toBe(0);
    expect(await page.evaluate(() => statuses)).toEqual(["recording", "stopped"]);
  });

  test("the ES module records like the script", async () => {
    const session = await site.createSession();
    const page = await site.openPage(TEXTAREA_HTML);
    const options = JSON.stringify(session.options);
    await page.evaluate(
      `import("/module/index.js").then(({ record }) => void (window.recorder = record({ ...${options}, field })))`,
    );
    await page.locator("#field").pressSequentially("module");
    await flushRecorder(page);
    expect(await session.fetchTypedKeys()).toBe("module");
  });

  describe("with a listener on the window that stops key events", () => {
    test("the keys are recorded if the page added it, even before the recorder", async () => {
      const session = await site.createSession();
      const page = await site.openPage(TEXTAREA_HTML);
      await page.evaluate(() => {
        for (const type of ["keydown", "keyup", "beforeinput", "input"]) {
          addEventListener(type, (event) => event.stopImmediatePropagation(), true);
          addEventListener(type, () => (window.hasPropagated = true), true);
        }
      });
      await attachRecorder(page, session.options);
      await page.keyboard.type("seen");
      await flushRecorder(page);
      expect(await session.fetchEvents("type")).toHaveLength(8);
      expect(await session.fetchTextByOrigin()).toEqual([["TYPED", "seen"]]);
      expect(await page.evaluate(() => [statuses, window.hasPropagated])).toEqual([["recording"], undefined]);
    });

    test("the status is blocked while an extension's listener hides the keys", async () => {
      const session = await site.createSession();
      const page = await site.openPage(TEXTAREA_HTML);
      await page.evaluate(() => {
        // An extension has its own copy of the method.
        const { stopImmediatePropagation } = Event.prototype;
        window.blockKey = (event) => stopImmediatePropagation.call(event);
        addEventListener("keydown", blockKey, true);
      });
      await attachRecorder(page, session.options);
      await page.keyboard.type("lost ");
      await flushRecorder(page);
      expect(await readIndicatorText(page)).toContain("Your key presses can't be recorded");
      await page.evaluate(() => removeEventListener("keydown", blockKey, true));
      await page.keyboard.type("seen");
      // Neither dictation nor the second character after a dead key means that keys are blocked.
      for (const text of ["x", " dictated words", " and more"]) await page.keyboard.insertText(text);
      expect(await page.evaluate(() => statuses)).toEqual(["recording", "blocked", "recording"]);
    });
  });

  test.each([
    ["removed", (element) => element.remove(), (element) => document.querySelector("label").append(element)],
    ["hidden", (element) => (element.hidden = true), (element) => (element.hidden = false)],
  ])("the status is paused while the field is %s", async (_, hideField, showField) => {
    const { work: session, page } = await startRecording();
    const field = await page.$("#field");
    await page.keyboard.type("one ");
    await field.evaluate(hideField);
    await waitForStatus(page, "paused");
    await flushRecorder(page);
    expect(await readIndicatorText(page)).toBe("Your typing is not being recorded.");
    await field.evaluate(showField);
    await field.press("End");
    await page.keyboard.type("two");
    await flushRecorder(page);
    expect(await session.fetchTextByOrigin()).toEqual([["TYPED", "one two"]]);
    expect(await page.evaluate(() => statuses)).toEqual(["recording", "paused", "recording"]);
  });

  test("a copy of the page's HTML doesn't keep the status recording", async () => {
    const { page } = await startRecording();
    await page.evaluate(() =>
      document.querySelector("main").replaceWith(document.querySelector("main").cloneNode(true)),
    );
    await waitForStatus(page, "paused");
    expect(await readIndicatorText(page)).toBe("Your typing is not being recorded.");
  });

  test("a field that is redrawn after every key is recorded as one stream", async () => {
    const session = await site.createSession();
    const page = await site.openPage(TEXTAREA_HTML);
    await page.evaluate((options) => {
      window.recorder = Keywitness.record({ ...options, field: "#field" });
      addEventListener("input", ({ target }) => {
        target.replaceWith(target.cloneNode());
        field.focus();
        field.selectionStart = field.value.length;
      });
      field.focus();
    }, session.options);
    await page.keyboard.type("redrawn");
    await flushRecorder(page);
    expect(await session.fetchEvents("type")).toHaveLength(14);
    expect(await session.fetchTextByOrigin()).toEqual([["TYPED", "redrawn"]]);
    expect((await session.fetchFields("streams { id }")).streams).toHaveLength(1);
    expect(await page.evaluate(() => recorder.text())).toBe("redrawn");
  });

  test("a field that is redrawn as a password field is not recorded", async () => {
    const session = await site.createSession();
    const page = await site.openPage(`<input id="field">`);
    await page.evaluate((options) => {
      window.recorder = Keywitness.record({ ...options, field: "#field" });
      field.outerHTML = `<input id="field" type="password">`;
    }, session.options);
    await page.locator("#field").pressSequentially("secret");
    await flushRecorder(page);
    await waitForStatus(page, "stopped");
    expect(await session.fetchEvents("type")).toEqual([]);
  });

  test("a newer recording of a field ends the older one", async () => {
    const [older, newer] = [await site.createSession(), await site.createSession()];
    const page = await site.openPage(TEXTAREA_HTML);
    for (const [session, text] of [
      [older, "first"],
      [newer, "second"],
    ]) {
      await page.evaluate(
        ([options, html]) => {
          document.querySelector("main").innerHTML = html;
          (window.recorders ??= []).push(Keywitness.record({ ...options, field: "#field" }));
        },
        [session.options, TEXTAREA_HTML],
      );
      await page.locator("#field").pressSequentially(text);
    }
    await page.evaluate(() => Promise.all(recorders.map((recorder) => recorder.flush())));
    expect([await older.fetchTypedKeys(), await newer.fetchTypedKeys()]).toEqual(["first", "second"]);
    expect(await page.getByRole("status").count()).toBe(1);
  });

  test("recording continues in the textarea when the editor that was given as the field is removed", async () => {
    const { work: session, page } = await startRecordingTinyMce();
    await page.keyboard.type("rich");
    await page.evaluate(() => tinymce.remove());
    await page.locator("#field").pressSequentially("plain");
    await waitForStatus(page, "recording");
    await page.evaluate(() => field.remove());
    await page.getByRole("status").waitFor({ state: "detached" });
    await flushRecorder(page);
    expect(await session.fetchTypedKeys()).toBe("richplain");
  });

  describe("attached by a script tag", () => {
    const FIELD_HTML = `<textarea id="field" name="essay"></textarea>`;

    function openForm(session, { token, after = "" } = {}) {
      return site.openPage(buildForm(session, buildScriptTag(session, { token }) + FIELD_HTML) + after);
    }

    test("the server has every key before the form is submitted, once, with its button", async () => {
      const page = await openForm(await site.createSession(), { token: "no-longer-good" });
      await page.evaluate(() => document.forms[0].addEventListener("submit", () => (field.name += "!")));
      await page.locator("#field").pressSequentially("essay");
      await submitForm(page);
      expect(site.submissions).toEqual([{ "essay!": "essay", action: "send", keystrokeCount: 5 }]);
      expect(await listStorageKeys(page)).toEqual([]);
    });

    test("a form with two recorded fields is submitted once, after the server has the keys of both", async () => {
      const [first, second] = [await site.createSession(), await site.createSession()];
      const fields = `${FIELD_HTML}${buildScriptTag(first)}
        <input id="title" name="title">${buildScriptTag(second, { selector: "#title" })}`;
      const page = await site.openPage(buildForm(second, fields));
      await page.locator("#field").pressSequentially("essay");
      await page.locator("#title").pressSequentially("its");
      await submitForm(page);
      expect(site.submissions).toEqual([{ essay: "essay", title: "its", action: "send", keystrokeCount: 3 }]);
      expect([await first.fetchTypedKeys(), await second.fetchTypedKeys()]).toEqual(["essay", "its"]);
    });

    test("a form may appear late, and be redrawn during the typing and the submission", async () => {
      const session = await site.createSession();
      const page = await site.openPage(buildScriptTag(session));
      expect(await page.getByRole("status").count()).toBe(0);
      await page.evaluate((html) => (document.querySelector("main").innerHTML = html), buildForm(session, FIELD_HTML));
      await page.locator("#field").pressSequentially("late ");
      const replaceForm = () =>
        page.evaluate(() => {
          const { value } = field;
          // This also copies the indicator.
          document.forms[0].replaceWith(document.forms[0].cloneNode(true));
          field.value = value;
        });
      await replaceForm();
      await page.locator("#field").press("End");
      await page.keyboard.type("essay");
      expect(await page.getByRole("status").count()).toBe(1);
      await page.route("**/graphql", (route) => replaceForm().then(() => route.continue()), { times: 1 });
      await submitForm(page);
      expect(site.submissions).toEqual([{ essay: "late essay", action: "send", keystrokeCount: 11 }]);
      expect(await session.fetchTextByOrigin()).toEqual([["TYPED", "late essay"]]);
    });

    test("recording follows TinyMCE as it is started, hidden, shown, removed and started again", async () => {
      const session = await site.createSession();
      const page = await openForm(session, { after: TINYMCE_SCRIPT_HTML });
      const [textarea, editorBody] = [page.locator("#field"), page.frameLocator("iframe").locator("body")];
      const toggleEditor = () => page.evaluate(() => void tinymce.execCommand("mceToggleEditor", false, "field"));
      for (const [switchField, field, text] of [
        [() => {}, textarea, "Rivers shape towns."],
        [() => startTinyMce(page), editorBody, " Floods undo them."],
        [toggleEditor, textarea, "People come back."],
        [toggleEditor, editorBody, " They build again."],
        [() => page.evaluate(() => tinymce.remove()), textarea, "Trade follows them."],
        [() => startTinyMce(page), editorBody, " So it goes on."],
      ]) {
        await switchField();
        await field.press("Control+End");
        await page.keyboard.type(text);
        await waitForStatus(page, "recording");
      }
      await submitForm(page);

      const { closeSession } = await site.fixture.admin.query(
        "mutation ($id: ID!, $text: String) { closeSession(sessionId: $id, finalText: $text) { composition { accountedFor } } }",
        { id: session.options.sessionId, text: site.submissions[0].essay },
      );
      expect(site.submissions[0].essay).toMatch(/Rivers.*Floods.*People.*They.*Trade.*So it goes on/s);
      expect(closeSession.composition.accountedFor).toBe(1);
      // Each iframe has its own clock, but the stream has one.
      const times = (await session.fetchEvents("time")).map(({ time }) => time);
      expect(times).toEqual([...times].sort((a, b) => a - b));
    });
  });
});

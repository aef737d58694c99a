// Drives the pages, and holds what they show to `--explain` and the JSON output. See replay.sh.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const { test } = require("node:test");
const {
  arrivesAt,
  assertFitsAPhone,
  knightlab,
  named,
  numbersOnSquares,
  open,
  panes,
  panesToTheEnd,
  plain,
  reopen,
  write,
} = require("./replay.driver.cjs");

const MISLED = "tour 7 --heuristic warnsdorff --start 1,7";

/** The opening line of `--explain`, and its rows by step, without their step and square. */
function explain(...command) {
  const [headline, , , , ...lines] = knightlab(...command, "--explain --format markdown")
    .trim()
    .split("\n");
  const steps = [];
  for (const line of lines) {
    const [step, , ...cells] = line
      .split("|")
      .slice(1, -1)
      .map((cell) => cell.trim().replaceAll("&gt;", ">"));
    if (step) steps.push([]);
    steps.at(-1).push(cells);
  }
  return { headline, steps };
}

/** `rows` as `--explain` has them, which gives no reason for a move that led to no tour. */
function withoutCostlyReasons(rows) {
  return rows.map((row) => {
    if (row.at(-2) === "") return row;
    assert.match(row.at(-1), /^tried \((settled by|a tie|the only move).*\), and led to no tour$/);
    return row.with(-1, "tried, and led to no tour");
  });
}

for (const command of [
  MISLED,
  "tour 8 --heuristic corner-distance --start 1,2 --cutoff 1e10",
  "tour 6 --heuristic roth --closed --prune dead-ends,disconnected --start 3,3",
  "tour 6 --heuristic edge-first --closed --restart luby",
  "tour 6x7 --heuristic random --greedy --prune dead-ends",
  "tour 8 --piece fiveleaper --heuristic pohl",
]) {
  test(`${command}: every step is that of --explain and the JSON`, async () => {
    const { headline, steps } = explain(command);
    const { squares, calls } = JSON.parse(knightlab(command, "--format json"));
    const page = await open(command);
    const seen = (await panesToTheEnd()).map(([pane]) => pane);
    assert.equal(seen.length, squares.length);
    let nextCall = Number(plain(seen[0].caption.match(/by call ([\d,]+)/)[1]));
    for (const [index, { caption, columns, rows }] of seen.entries()) {
      const call = nextCall.toLocaleString("en-US");
      assert.ok(
        caption.startsWith(`Step ${index + 1}: ${named(squares[index])}, entered by call ${call}.`),
        caption,
      );
      const candidates = columns[0] === "missed" ? [] : rows;
      assert.deepEqual(withoutCostlyReasons(candidates), steps[index] ?? []);
      nextCall += candidates.reduce((sum, row) => sum + Number(plain(row.at(-2))), 1);
    }
    assert.equal(nextCall - 1, calls);
    assert.ok(seen.at(-1).caption.includes(`after ${calls.toLocaleString("en-US")} calls`));
    const drawn = numbersOnSquares(seen.at(-1));
    for (const [index, square] of squares.slice(0, -1).entries()) {
      assert.equal(drawn.get(named(square)), `${index + 1}`);
    }
    assert.ok((await page.textContent("#notes")).includes(headline));
    for (const [key, pattern] of [
      ["c", /is step (\d+)/],
      ["f", /goes from step (\d+)/],
    ]) {
      const step = headline.match(pattern)?.[1];
      await page.keyboard.press(key);
      if (step) await arrivesAt(`#step=${step}`);
    }
  });
}

test("each control works by mouse", async () => {
  const page = await open(MISLED);
  for (const [control, address] of [
    ["#last", "#step=49"],
    ["#back", "#step=48"],
    ["#first", "#step=1"],
    ["#next", "#step=2"],
    ["#slider", "#step=25"],
    ["text=Costliest step", "#step=29"],
    ["td button", "#step=29&run=1&candidate=1&moment=1"],
    ["text=Leave the dead end", "#step=29"],
    ["#enter", "#step=29"],
    ["#next", "#step=29&run=1&candidate=1&moment=1"],
    ["#back", "#step=29"],
    ["#first", "#step=1"],
    ["#enter", "#step=1"],
  ]) {
    await page.locator(control).first().click();
    await arrivesAt(address);
  }
  const strip = await page.locator("#strips canvas").boundingBox();
  await page.mouse.move(strip.x + 20, strip.y + 30);
  await page.mouse.down();
  await page.mouse.move(strip.x + 8 + ((strip.width - 16) * 28) / 48, strip.y + 30);
  await page.mouse.up();
  await arrivesAt("#step=29");

  await page.selectOption("#speed", "1");
  await page.click("#play");
  await page.waitForFunction(() => document.querySelector("#number").value !== "29");
  await page.click("text=Pause");
  const paused = await page.inputValue("#number");
  await page.selectOption("#speed", "100");
  await arrivesAt(`#step=${paused}`);
  await page.click("#play");
  await arrivesAt("#step=49");
  await page.waitForSelector("#play:text-is('Play')");
});

test("each control works by keyboard, and a step has an address and a picture", async () => {
  const page = await open(MISLED);
  for (const action of ["Pause", "Play"]) {
    await page.keyboard.press("Space");
    assert.equal(await page.textContent("#play"), action);
  }
  for (const [key, address] of [
    ["End", "#step=49"],
    ["ArrowLeft", "#step=48"],
    ["PageUp", "#step=45"],
    ["Home", "#step=1"],
    ["PageDown", "#step=4"],
    ["c", "#step=29"],
    ["d", "#step=29&run=1&candidate=1&moment=1"],
    ["ArrowRight", "#step=29&run=1&candidate=1&moment=2"],
  ]) {
    await page.keyboard.press(key);
    await arrivesAt(address);
  }
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("s")]);
  const picture = fs.readFileSync(await download.path());
  assert.equal(download.suggestedFilename(), "step-29-run-1-candidate-1-moment-2.png");
  assert.deepEqual([picture.readUInt32BE(16), picture.readUInt32BE(20)], [2560, 1440]);
  assert.ok(picture.length > 50_000);

  const before = await panes();
  await reopen(new URL(page.url()).hash);
  assert.deepEqual(await panes(), before);
  await reopen("#step=9999&run=7&candidate=x&zoom=0");
  await arrivesAt("#step=49");

  const reached = [];
  for (const _ of await page.locator("button:visible, input:visible, select").all()) {
    await page.keyboard.press("Tab");
    reached.push(
      await page.evaluate(() => document.activeElement.id || document.activeElement.tagName),
    );
  }
  assert.equal(
    reached.join(" "),
    "slider first back play next last number speed BUTTON BUTTON enter out in save",
  );
  await page.fill("#number", "12");
  await page.keyboard.press("Enter");
  await arrivesAt("#step=12");
});

test("a dead end is tried and taken back, call for call, and a large one is cut short", async () => {
  const { steps } = explain(MISLED);
  const step = steps.findLastIndex(([first]) => first.at(-2) !== "") + 1;
  const [square, , , wasted] = steps[step - 1][0];
  const page = await open(MISLED);
  await reopen(`#step=${step}&run=1&candidate=1`);
  const captions = (await panesToTheEnd()).map(([pane]) => pane.caption);
  const branch = [];
  for (const caption of captions.slice(0, -1)) {
    const [, entered, left] = caption.match(/enters (\(.*?\))|back from (\(.*?\))/);
    if (entered) branch.push(entered);
    else assert.equal(left, branch.pop());
  }
  assert.deepEqual(branch, [square]);
  assert.equal(captions.length, 2 * wasted);
  assert.ok(captions.at(-1).endsWith(`${square} is taken back after ${wasted} calls.`));

  await reopen("#step=29&run=1&candidate=1&moment=99999");
  assert.match((await panes())[0].caption, /291,334 calls. The page leaves out the last 290,334\./);
  assert.match(await page.textContent("#notes"), /the other 290,334 are only counted/);
});

test("a dead end says why it ends, under pruning and for a closed tour", async () => {
  for (const [options, reason] of [
    ["--start 2,2 --prune dead-ends", "Pruning shows that this path cannot become a tour."],
    ["--start 1,1 --closed", "The board is full, but no move leads back to the start."],
  ]) {
    const page = await open("tour 3x4 --heuristic fixed", options);
    assert.match((await panes())[0].caption, /exhausted after/);
    await page.keyboard.press("d");
    assert.ok((await panesToTheEnd()).some(([{ caption }]) => caption.endsWith(reason)));
  }
});

test("two heuristics stand side by side from the step where they part", async () => {
  const both = ["warnsdorff", "roth"].map((name) => explain("tour 8 --heuristic", name).steps);
  const index = both[0].findIndex(([first], step) => first[0] !== both[1][step][0][0]);
  await open("tour 8 --heuristic warnsdorff --heuristic roth");
  await arrivesAt(`#step=${index + 1}`);
  assert.deepEqual(
    (await panes()).map(({ rows }) => withoutCostlyReasons(rows)),
    both.map((steps) => steps[index]),
  );
  await assertFitsAPhone();
});

test("a walk on 400x400 plays, and zooms to where it got stuck", async () => {
  const command = "tour 400 --heuristic warnsdorff-random --greedy";
  const { squares } = JSON.parse(knightlab(command, "--format json"));
  const page = await open(command);
  await page.selectOption("#speed", "10000");
  await page.click("#play");
  await page.waitForFunction(() => document.querySelector("#number").value > 5000);
  await page.click("text=Where it got stuck");
  const zoomsTo = (zoom) =>
    page.waitForFunction(
      (start) => location.hash.startsWith(start),
      `#step=${squares.length}&zoom=${zoom}&row=`,
    );
  await zoomsTo(32);
  const lastButOne = async () => numbersOnSquares((await panes())[0]).get(named(squares.at(-2)));
  assert.equal(await lastButOne(), `${squares.length - 1}`);

  const firstColumn = async () => Number((await panes())[0].drawn[0].text);
  const left = await firstColumn();
  await page.keyboard.press("Shift+ArrowRight");
  assert.ok((await firstColumn()) > left);
  await page.mouse.move(100, 300);
  await page.mouse.down();
  await page.mouse.move(400, 300);
  await page.mouse.up();
  assert.ok((await firstColumn()) < left);
  for (const [act, zoom] of [
    [() => page.click("#out"), 16],
    [() => page.keyboard.press("-"), 8],
    [() => page.mouse.dblclick(300, 300), 32],
    [() => page.click("#in"), 64],
    [() => page.keyboard.press("-"), 32],
    [() => page.keyboard.press("+"), 64],
  ]) {
    await act();
    await zoomsTo(zoom);
  }
});

test("a page too large for all candidates says what it leaves out", async () => {
  const page = await open("tour 400 --greedy --heuristic", [
    "degree, -centre, random + 1, random * 7",
  ]);
  assert.match(await page.textContent("#notes"), /leaves out the candidates of [\d,]+ steps/);
  await reopen("#step=150000");
  assert.match((await panes())[0].caption, /The candidates here are left out/);
  await reopen("#step=159990");
  assert.ok((await panes())[0].rows.length > 0);
});

test("the solver's tour is shown without choices", async () => {
  const { squares } = JSON.parse(knightlab("tour 6 --closed --format json"));
  await open("tour 6 --closed");
  const captions = (await panesToTheEnd()).map(([{ caption }]) => caption.match(/\(.*?\)/)[0]);
  assert.deepEqual(captions, squares.map(named));
});

test("users' names stay text", async () => {
  const name = `<img src=x onerror=console.log(1)><!--<script>&amp;"'`;
  write(`${name}.txt`, ".....\n.....\n..#..\n.....\n.....\n");
  write(`${name}.rule`, "degree < 3");
  const page = await open("tour", [`${name}.txt`, "--heuristic", `${name}.rule`]);
  for (const text of [
    await page.title(),
    await page.textContent("h1"),
    await page.textContent("#notes"),
  ]) {
    assert.ok(text.includes(name), text);
  }
  const [{ title, columns }] = await panes();
  assert.deepEqual([title, columns[2]], [`${name}.rule`, "degree < 3"]);
  assert.equal(await page.locator("img").count(), 0);
  await assertFitsAPhone();
});

const SEARCHES = "game solve game.toml --search bfs,dfs,astar --heuristic farthest";

for (const deal of ["--pawns 3", "--pawns 2 --knights 2 --motion flee"]) {
  test(`a game with ${deal}: the routes and the searches are those of the JSON`, async () => {
    write("game.toml", knightlab("game new --board 8 --seed 3", deal));
    const results = JSON.parse(knightlab(SEARCHES, "--format json"));
    const page = await open(SEARCHES);
    const turns = await panesToTheEnd(20);
    await page.keyboard.press("End");
    const endings = await panes();
    for (const [index, { search, routes, message }] of results.entries()) {
      for (const [turn, seen] of turns.slice(0, routes[0].length).entries()) {
        const moves = routes.map(
          (route) => `${named(route[turn - 1] ?? [])} to ${named(route[turn])}`,
        );
        assert.deepEqual(seen[index].caption.match(/\(\S+ to \S+\)/g), turn > 0 ? moves : null);
      }
      const { title, caption, rows } = endings[index];
      assert.deepEqual([title, rows[0][2]], [search, "0"]);
      assert.ok(caption.endsWith(message));
    }

    await page.click("#scenes >> text=Searches");
    const frames = await panesToTheEnd(20);
    for (const [index, { estimate }] of results.entries()) {
      const h = `${estimate ?? "–"}`;
      assert.deepEqual(frames[0][index].rows, [["0", "0", "1", "0", h, h]]);
    }
    for (const [, , { rows }] of frames) {
      const [g, h, f] = rows[0].slice(3).map(Number);
      assert.ok(rows[0][5] === "–" || (f === g + h && f <= results[2].turns));
    }
    for (const [index, { search, expanded, generated, stored, message }] of results.entries()) {
      await page.click(`text=${search} ends`);
      await arrivesAt(`#expanded=${expanded}`);
      const { caption, rows } = (await panes())[index];
      assert.deepEqual(rows[0].slice(0, 3).map(plain).map(Number), [expanded, generated, stored]);
      assert.ok(caption.startsWith(message));
    }
    await Promise.all([page.waitForEvent("download"), page.click("#save")]);
    await page.keyboard.press("r");
    await arrivesAt("#turn=0");
    await assertFitsAPhone("#expanded=5");
  });
}

test("the pawns of a game move", async () => {
  write("game.toml", "board = 8\nknights = [[1, 1]]\npawns = [{ at = [8, 7], other = [8, 8] }]");
  const page = await open("game solve game.toml");
  await page.emulateMedia({ reducedMotion: "reduce" });
  /** The mean column of the pixels in the pawns' colour. */
  const pawnColumn = () =>
    page.locator("#panes canvas").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const columns = [];
      for (let at = 0; at < data.length; at += 4) {
        if (data[at] === 0xd5 && data[at + 1] === 0x5e) columns.push((at / 4) % canvas.width);
      }
      return columns.reduce((sum, column) => sum + column) / columns.length;
    });
  const start = await pawnColumn();
  await page.click("#next");
  assert.ok((await pawnColumn()) > start + 30);
  assert.equal(await page.locator("#scenes button").count(), 0);
});

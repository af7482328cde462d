import { CourseSearch } from "../../../src/engine/evaluation/course-search.js";
import { shuffleLetters } from "../../../src/engine/evaluation/samples.js";
import { concatenateTypings, simulateSession, simulateTaps } from "../../support/simulated-profiles.js";

/** Each typing is the work of a different user. Returns the groups as sorted indices. */
function findGroups(typings) {
  const groups = new CourseSearch().findGroups(typings.map((typing, userId) => ({ typing, userId })));
  return groups.map((group) => group.map(({ userId }) => userId).sort((first, second) => first - second));
}

const honestTypings = [31, 32, 33, 34, 35, 36].map((typist) => simulateSession(typist, 1));

test("a typist behind most of a course is one group", () => {
  const ghostWritten = [1, 2, 3, 4, 5, 6, 7, 8].map((day) => simulateSession(77, day));
  expect(findGroups([...ghostWritten, ...honestTypings])).toEqual([[0, 1, 2, 3, 4, 5, 6, 7]]);
});

test("a language that some students share makes no group", () => {
  expect(findGroups([...shuffleLetters(honestTypings.slice(0, 3)), ...honestTypings.slice(3)])).toEqual([]);
});

test("typing that is deleted neither hides a typist nor makes a group", () => {
  const addDeletedFiller = (typing, typist, day) => {
    const filler = simulateSession(typist, day, 2_000);
    return concatenateTypings(filler, simulateTaps(["Backspace"], filler.keystrokes.length), typing);
  };
  const hidden = [1, 2].map((day) => addDeletedFiller(simulateSession(77, day), 40 + day, day));
  const framed = [0, 1].map((index) => addDeletedFiller(honestTypings[index], 78, index));
  expect(findGroups([...hidden, ...framed, ...honestTypings.slice(2)])).toEqual([[0, 1]]);
});

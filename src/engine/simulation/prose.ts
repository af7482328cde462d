import { deriveRandom } from "./typist.js";

const parsePhrases = (text: string): string[] => text.trim().split(/\s*\|\s*/);

const TOPICS = parsePhrases(`
  the public library | a shorter school day | the new railway | cheap housing | the local market | a city garden |
  online teaching | the old harbour | clean water | the village school | a free museum | working from home`);

const PEOPLE = parsePhrases(`
  most students | young families | older people | many teachers | small businesses | the people who live nearby |
  parents and children | workers on low wages | visitors from other towns | those who have no car`);

const EFFECTS = parsePhrases(`
  changes the way we think about our time | brings people together who would never otherwise meet |
  costs much more than anyone expected | makes everyday life a little easier | raises a difficult question about fairness |
  gives the whole community something to share | has become part of a much larger problem |
  depends on money that could be spent elsewhere | is only as good as the people who look after it |
  can do more harm than good when it is badly planned | shows what a small group is able to achieve`);

const ACTIONS = parsePhrases(`
  have very little say in the matter | would rather keep things as they are | need more time to make up their minds |
  are quick to notice when something goes wrong | know the history better than the experts do |
  want to be asked before the work begins | often pay the highest price | have found their own ways around the rules |
  stand to gain the most over the years | judge the results by what they see each morning`);

const OPENINGS = parsePhrases(`
  In my view, | On the other hand, | For example, | At first sight, | It is often said that | There is good evidence that |
  We should remember that | Even so, | It seems clear that | Few would deny that | In the long run, | As a result,`);

const CONJUNCTIONS = parsePhrases("because | although | and so | while | even though | but | which may explain why");

const SENTENCES_PER_PARAGRAPH = 5;

/** Generates an essay of exactly `characterCount` characters from sentence templates, with one topic per paragraph. */
export function simulatedProse(seed: number, characterCount: number): string {
  const random = deriveRandom(seed, "prose");
  // Sampling without replacement keeps a phrase from repeating until all the others have been used.
  const createSampler = (phrases: readonly string[]): (() => string) => {
    let remaining: string[] = [];
    return () => {
      if (remaining.length === 0) remaining = random.shuffle(phrases);
      return remaining.pop() ?? "";
    };
  };
  const drawTopic = createSampler(TOPICS);
  const drawPeople = createSampler(PEOPLE);
  const drawEffect = createSampler(EFFECTS);
  const drawAction = createSampler(ACTIONS);
  const drawOpening = createSampler(OPENINGS);
  const drawConjunction = createSampler(CONJUNCTIONS);
  const templates: ((subject: string) => string)[] = [
    (subject) => `${drawOpening()} ${subject} ${drawEffect()}.`,
    () => `${drawOpening()} ${drawPeople()} ${drawAction()}.`,
    (subject) => `${subject} ${drawEffect()}, ${drawConjunction()} ${drawPeople()} ${drawAction()}.`,
    () => `${drawPeople()} ${drawAction()}, ${drawConjunction()} it ${drawEffect()}.`,
  ];

  let text = "";
  while (text.length < characterCount) {
    const subject = drawTopic();
    const sentences = Array.from({ length: SENTENCES_PER_PARAGRAPH }, (_, index) =>
      templates[index === 0 ? 0 : random.drawInteger(templates.length)](subject),
    );
    text += `${sentences.map((sentence) => sentence[0].toUpperCase() + sentence.slice(1)).join(" ")}\n`;
  }
  return text.slice(0, characterCount);
}

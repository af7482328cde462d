export const FIRST = "Rivers shape the towns that grow beside them. ";
export const SECOND = "A bridge decides where the market will stand, and who gets rich. ";
export const THIRD = "Floods then undo in one night what took a century to build. ";
export const ESSAY = FIRST + SECOND + THIRD;
export const OTHER_ESSAY =
  "Most towns that grow beside a river owe it their trade. Where the market stands depends on the ford, " +
  "and a century of floods has taught builders to keep to the high bank.";

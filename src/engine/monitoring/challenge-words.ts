/** Common English words. A challenge never uses words from the user's sessions, which would disclose their text. */
export const CHALLENGE_WORDS = `
  about above across action after again against almost along already always among animal another answer around
  autumn because become before begin behind believe below better between beyond bottle branch bridge bright bring
  brother building button camera careful carry castle centre certain chance change chapter children choose circle
  clean clear climb clock close cloud coffee common company corner country course cover create current dance
  decide design develop different dinner direction distance doctor double dream during early earth either empty
  engine enough evening every example except explain family famous farmer father field figure finger finish flower
  follow forest forget forward friend front future garden gather general gentle glass golden great green ground
  group happen heart heavy history holiday horse house hundred imagine important include inside instead interest
  island journey jungle kitchen language large later laugh learn leave letter light listen little machine market
  matter measure meeting member middle minute moment money month morning mother mountain music nature never night
  north nothing notice number object ocean office often orange order other outside paint paper parent pattern
  people perhaps person picture place planet please pocket point possible power present problem produce public
  question quick quiet rather reach reason record remember result return river round school science season second
  sentence several shadow share short should silver simple since sister small something sound south special spring
  square stand start station still stone story street strong student study summer system table teacher their there
  these thing think those though thousand three through today together tomorrow travel under until valley village
  voice watch water weather where which while white whole window winter within without wonder world would write
  yellow young`
  .trim()
  .split(/\s+/);

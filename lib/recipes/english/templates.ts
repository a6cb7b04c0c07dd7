// Kinds of line that newswire has and Wikipedia lacks. They were written with CoNLL-2003's dev part
// in view, and follow its conventions: a club is an ORG even under its town's name, a country's team
// is a LOC, and a contest is a MISC.
//
// `<slot>` is drawn from a stock or from PHRASES, `a|b` is a choice, `_` is a space within a choice,
// `#` is a digit, and `[TYPE … ]` is an entity.

export const PHRASES: Record<string, string[]> = {
  Person: [
    "[PER <given> <surname> ]",
    "[PER <given> <surname> ]",
    "[PER <given> <surname> ]",
    "[PER <PER> ]",
  ],
  Player: ["[PER <surname> ]", "[PER <surname> ]", "[PER <initial> <surname> ]", "<Person>"],
  Surname: ["[PER <surname> ]"],
  Country: ["[LOC <country> ]"],
  Town: ["[LOC <town> ]", "[LOC <town> ]", "[LOC <village> ]"],
  Place: ["<Town>", "<Country>", "[LOC <LOC> ]"],
  Nationality: ["[MISC <nationality> ]"],
  Club: [
    "[ORG <club> ]",
    "[ORG <club> ]",
    "[ORG <town> ]",
    "[ORG <town> ]",
    "[ORG <village> ]",
    "[ORG <village>|<town> United|City|Town|Rovers|Wanderers|Athletic|County|<village>|<surname> ]",
    "[ORG FC|Real|Sporting|Dynamo|Racing|Atletico|St|AS|Olympique|<surname> <town>|<village> ]",
  ],
  Team: ["<Club>", "<Club>", "[ORG <franchise> ]"],
  Company: [
    "[ORG <company> ]",
    "[ORG <ORG> ]",
    "[ORG <company>|<surname>|<village> Inc|Corp|Ltd|Plc|Co|AG|SA|NV|Inc.|Corp.|Group|Holdings ]",
    "[ORG <surname>|<village>|<town>|<Word> Securities|Bank|Capital|Industries|Airlines|Mining|Systems|Energy|Motors|Research ]",
    "[ORG <surname>|<Word> <Word> Inc|Corp|Ltd|Co|International ]",
  ],
  Contest: [
    "[MISC World|European|Asian|<nationality> Cup ]",
    "[MISC <nationality>|<town> Open|Masters|Classic|Grand_Prix ]",
  ],
  initial: ["A.|B.|C.|D.|G.|J.|K.|M.|P.|R.|S.|T.|W."],
  day: ["Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday"],
  month: ["January|February|March|April|May|June|July|August|September|October|November|December"],
  date: ["199#-0#-1#|20##-1#-2#", "199#-0#-1#|20##-1#-2#", "<month> #|##"],
  n: ["#|#|##"],
  score: ["#-#"],
  figure: ["##.##|#:##.##|###|#.##|###,###|##|#.#|##.#|+#.#|-#.#|#,###"],
  rank: ["#.|#.|##.|#"],
  sport: [
    "soccer|soccer|tennis|cricket|golf|rugby_union|basketball|baseball|athletics|cycling|skiing|ice_hockey|boxing|swimming|motor_racing",
  ],
  beat: ["beat|beat|defeated|lost_to|drew_with|edged|crushed|held|face|play|host|upset"],
  round: ["final|semifinal|qualifier|friendly|match|first_round|second_leg|test|opener"],
  said: ["said|said|said|added|told_reporters|told_a_news_conference|said_in_a_statement"],
  role: ["spokesman|spokeswoman|chairman|chief_executive|president|analyst|director|economist"],
  position: [
    "coach|captain|striker|manager|midfielder|defender|goalkeeper|forward|pitcher|batsman",
  ],
  office: [
    "President|Prime_Minister|Foreign_Minister|Finance_Minister|Interior_Minister|Defence_Minister|Governor|Senator|Judge|General|Chancellor|Secretary_of_State",
  ],
};

/** Lines of results, tables and credits, which stand alone. */
export const TABLES = [
  "<Club> # <Club> #",
  "<Club> # <Club> #",
  "<Club> <n> <Club> <n>",
  "<Club> # ( <Player> ## , <Player> ## ) <Club> # ( <Player> ## )",
  "<Club> # ( <Player> ## ) <Club> # . Halftime <score> .",
  "<Club> <n> <n> # # <n> <n> <n>",
  "<Club> <n> <n> # # <n> <n> <n>",
  "<Club> ## ## .### <n>|-|#_1/2",
  "<Club> ## # # ### ###|##",
  "<Club> v|vs|- <Club>",
  "<Club> ( <Country> ) <n>|beat <Club> ( <Country> ) <n>",
  "<Club> at <Town>",
  "<Country> # <Country> #",
  "<Country> # # # # <n> <n> <n>",
  "<Country> ###|###-# ( <Player> ## , <Player> ## not out ; <Player> #-## )",
  "<rank> <Person> ( <Country> ) <figure>",
  "<rank> <Person> ( <Country> ) <figure> <figure>|seconds|points|metres",
  "<rank> <Person> ( <Country> ) <Company> <figure>",
  "<rank> <Person>|<Player>|<Country> <figure>",
  "<Person> ( <Country> ) beat|vs. #_-_<Person>|<Person> ( <Country> ) <score> <score>",
  "### <Person> ## ## , <Person> ( <Country> ) ## ##",
  "<Player> c|st <Surname> b <Surname> <n>",
  "<Player> b|lbw_b <Surname> <n>",
  "<Player> not|run out <n>",
  "Bowling|Scorers|Goals|Tries|Bookings : <Player> <figure>|##-#-##-# , <Player> <figure>|##-#-##-# , <Player>",
  "Scorers|Scorer|<Club>|<Country> :|- <Player> ( ##th|##nd|##st ) , <Player> ( ##th minute )",
  "<Club>|<Country> :|- <Person> , <Person> ( captain ) , <Person> , <Player> ; <Player> .",
  "<Club>|<Country> :|- #_-_<Person>|<Person> , ##_-_<Person>|<Person> ( <Person> , ##th ) , <Person>",
  "At|In <Town> : <Club> ### and ###-# , <Club> ### .",
  "Attendance|Halftime|Total|Extras|<Word> :|- <figure>|<score>",
  "<Word> <word>|<figure>|: <figure>|<word>",
  "<Word> <word> ( <word> ) <figure> <figure>",
  "<Word>|<Word>_<word> :|<n>",
  "Group|Division|Pool|Round A|B|C|one|two|three|#",
  "Results|Standings|Scores of|in|after|from the <Contest>|<Nationality>_first_division|<Nationality>_league <sport> matches|tournament|games on <day> :",
  "-- <Person> , [ORG <town> Newsroom|Bureau ] +## ### ####",
];

/** Lines whose place is written in capitals. */
export const DATELINES = ["<Town> <date>", "<Town> <date>", "<Town> , <Place> <date>"];

/** Written in capitals, these follow the name of a sport. */
export const HEADLINES = [
  "<Club> <beat> <Club> <score>|in_<round>|to_go_top .",
  "<Country> <beat> <Country> <score>|by_#_wickets|again in <Contest>|first|final <round> .",
  "<Surname> wins|takes|leads|misses|quits <Contest>|title|<word>|second_<word> .",
  "<Surname> beats|stuns|downs|joins <Surname> in|at <Town>|<round> .",
  "<Club> sign|sack|fine|lose|recall <position>|<Nationality> <Surname> .",
  "<Nationality>|<Contest> first_division|league|<word>|<round> results|standings|summaries|scores .",
  "<Country> v <Country> scoreboard|result|teams .",
  "<Surname> <word> <word> as|for|after <Team>|<Country> <word> .",
];

export const SENTENCES = [
  "<Team> <beat> <Team> <score> on <day> to reach|in the <round> .",
  "<Country> <beat> <Country> <score> ( halftime <score> ) in a|their <Contest> <round> on <day> .",
  "<Club> <position> <Person> scored|was_injured|was_sent_off against <Club> on <day> .",
  "<Person> scored|homered|struck twice as <Club>|the_[ORG_<franchise>_] won|lost|rallied <score> at|in <Town> .",
  "In|At <Town> , <Person> had|hit three goals|hits|runs to lead|lift the [ORG <town> <franchise> ] past|over the [ORG <franchise> ] .",
  "<Club> have|has won|lost five|three|two of their|its last six games|matches .",
  "<Surname> , who joined|left <Club> from|for <Club> last season , will miss the <round> against <Club> .",
  "<Nationality> champions|leaders|club|side <Club> signed|sold <Country> <position> <Person> on <day> .",
  "<Club> are|stay|moved two points behind|ahead_of|clear_of <Club> after a <score> win|victory|defeat over|against <Club> .",
  "<Surname> put|gave <Club> ahead|the_lead in the ##th minute , but <Surname> equalised for <Club> .",
  "<Club> 's <Person> and <Country> 's <Person> were booked|suspended|named .",
  "Top|Second|Third seed <Person> of <Country> <beat> <Nationality> <Person> <score> <score> .",
  '" We <word> the <word> , " <Surname> <said> .',
  '" It is a <word> <word> , " said <Person> , an analyst|economist at|with|of <Company> in <Town> .',
  "<Company> <role> <Person> <said> on <day> that <word> would rise|fall|continue .",
  "<Company> said on <day> it had bought|sold|agreed_to_buy a ## percent stake in <Company> for $ ### million .",
  "Shares in|of <Company> rose|fell|closed_at <figure> , while <Company> gained|lost|slipped <figure> .",
  "<Company> wins|sees|reports|cuts|raises <word> <word> .",
  "<Nationality>|<Country>_'s <office> <Person> met|visited|arrived_in <Place> on <day> , the <Company> news agency said .",
  "Police|Troops|Rebels|Officials in the town|village|province of <Town> , ## km ( ## miles ) north|south|east|west of <Town> , <said> .",
];

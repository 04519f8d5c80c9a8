package desk_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"amiraute/bot/internal/desk"
	"amiraute/bot/internal/rig"
	"amiraute/rules"
)

// seats gives the scenario and the side of each player in the files of lines.
var seats = map[string][3]string{
	"plate": {"river-plate", "british", "german"}, "java": {"java-sea", "japanese", "allied"},
	"cruz": {"santa-cruz", "american", "japanese"}, "savo": {"savo", "japanese", "american"},
	"boat": {"convoy-1940", "italian", "french"}, "boat2": {"convoy-1940", "french", "italian"},
}

// effect is the orders that would be in force after some lines, which must be good.
func effect(r *rig.Rig, lines string) (orders []string) {
	r.Must(r.Desk.Picture(r.Context(), "ann", "", func(picture rules.Picture, _ []string) {
		for line := range strings.SplitSeq(lines, "; ") {
			if receipt := picture.File(nil, line); receipt.Verdict != rules.Filed {
				r.Errorf("%q: %s", line, receipt.Note)
			}
		}
		orders = picture.Orders()
	}))
	return orders
}

// The lines are model-written and model-labelled. Each has the order that it means, or is
// CHAT, which must hold nothing, or ASK, which must file nothing and hold the seal.
// They are a sample of the trials that docs/admirals.md reports. Each trial was scored
// once, before the grammar was taught its lines.
func TestOrdersAsPeopleWriteThem(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.tsv")
	var rows [][]string
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
		}
	}
	for name, seat := range seats {
		t.Run(name, func(t *testing.T) {
			r := rig.New(t)
			r.OK("ref", "new g "+seat[0]+" seed=7", "ref seat ann "+seat[1], "ref seat cy "+seat[1], "ref seat bob "+seat[2], "ref start")
			if seat[0] == "convoy-1940" {
				r.OK("ref", "ref place Provana 9km 045 from Convoy", "ref run 5m")
			}
			r.Do("cy", "unready") // The side waits for him, so that each line meets the same open move.
			mine := slices.DeleteFunc(slices.Clone(rows), func(row []string) bool { return row[0] != name })
			if len(mine) == 0 {
				t.Fatal("there are no lines")
			}
			for _, row := range mine {
				tryLine(r, row[1], row[2])
			}
		})
	}
}

func tryLine(r *rig.Rig, line, means string) {
	switch means {
	case "CHAT":
		r.Want(r.Do("ann", line, "ready"), "Ready  ready", "!Filed", "!Refused")
		r.OK("ann", "unready")
	case "ASK":
		r.Want(r.Do("ann", line, "ready"), "Receipt\n\nNot sealed", "!Filed")
	default:
		receipt := r.Do("ann", "check", line)
		_, good, _ := strings.Cut(receipt, "Good  ")
		canonical, _, _ := strings.Cut(strings.TrimSpace(good), " — ")
		if canonical != means && !slices.Equal(effect(r, canonical), effect(r, means)) {
			r.Errorf("%q should mean %q, but:\n%s", line, means, receipt)
		}
	}
}

func TestWhatIsStruckOutIsNotObeyed(t *testing.T) {
	r := rig.Plate(t)
	for _, struck := range []string{
		"~~Achilles course 180~~", "> Achilles course 180", "# Achilles course 180", "// Achilles course 180", "2. ~~Achilles course 180~~",
		"~~Achilles course 180\nAchilles speed 10~~", "A̶c̶h̶i̶l̶l̶e̶s̶ ̶s̶t̶o̶p̶", "<s>Achilles stop</s>", "~Achilles stop~",
	} {
		r.Want(r.OK("ann", struck, "Exeter course 270"), "Filed  Exeter course 270", "not read", "!Achilles")
	}
	r.Want(r.OK("ann", "Ajax course ~~270~~ 090 # to the east"), "Filed  Ajax course 090")
	r.Want(r.OK("ann", "Exeter speed 25", "~~ready~~"), "!Sealed")
	r.Want(r.Do("ann", "> Exeter course 180", "ready"), "not sealed")
	r.Want(r.OK("ann", "# Achilles course 180", "Exeter speed 20, ready"), "Filed  Exeter speed 20", "Sealed")
}

func TestAHeadingGovernsTheLinesUnderIt(t *testing.T) {
	r := rig.Plate(t)
	r.OK("ann", "language en")
	for message, want := range map[string][]string{
		"If hit:\nExeter withdraw\nAjax course 090":           {"Exeter when damage over 0% withdraw", "Ajax course 090"},
		"At 0630:\n- Ajax stop\n- Exeter stop\nAchilles stop": {"Ajax at 06:30 stop", "Exeter at 06:30 stop", "Good  Achilles stop"},
		"Si l'Exeter est touché :\nrepli\nfumée":              {"Exeter when damage over 0% withdraw", "Exeter when damage over 0% make smoke"},
		"On contact\nAjax stop\n\nAjax speed 20":              {"Ajax on contact stop", "Ajax speed 20"},
		"Exeter:\ncourse 270\nfire at S1\nAjax stop":          {"Exeter course 270", "Exeter fire at S1", "Good  Ajax stop"},
		"Exeter:\nif hit:\nwithdraw":                          {"Exeter when damage over 0% withdraw"},
		"Exeter withdraw\nif hit":                             {"Exeter when damage over 0% withdraw", "!Good  Exeter withdraw"},
	} {
		r.Want(r.OK("ann", "check", message), want...)
	}
	for _, message := range []string{
		"If she opens fire:\nExeter withdraw", "if things go wrong\nExeter withdraw", "Later on:\nExeter withdraw",
		"Exeter withdraw\nunless she turns away", "If hit:", "Exeter",
	} {
		r.Want(r.Do("ann", message, "ready"), "Receipt\n\nNot sealed", "!Filed")
	}
}

func TestADoubtHoldsTheSealAndAQuestionToTheBookDoesNot(t *testing.T) {
	r := rig.Plate(t)
	r.Want(r.Do("ann", "Exeter course 270", "feu sur S1", "ready"), "Receipt\n\nNot sealed", "Filed  Exeter course 270", "start with the unit")
	r.Want(r.OK("ann", "Check fire, all ships", "New course 010 for Exeter"), "Filed  all hold fire", "Filed  Exeter course 010")
	r.Want(r.Do("ann", "odds gun from=Ajax at=Spe distanse=20km", "oods gun from=Ajax", "Thanks", "ready"), "Refused  odds", "Sealed")

	r.OK("ref", "new j fashoda", "ref seat ann british", "ref seat bob french", "ref start")
	r.Want(r.Do("ann", "game j", "all speed 8", "feu sur S1", "ready"), "Not sealed")
}

func TestCommandsInFrench(t *testing.T) {
	seen := map[string]bool{"cancel": true} // It is an order, which the rules read in French.
	for french, english := range map[string]string{
		"Prêt": "ready", "je suis pret pour 30 mn": "ready 30 mn", "prêt tous 2 heures": "ready all 2 heures", "3. prête": "ready",
		"Pas de changement, merci.": "ready", "pas prêt": "unready", "aide": "help", "aide torpilles": "help torpedoes",
		"J'accepte !": "accept", "j’accepte plate": "accept plate", "je refuse": "decline", "rejoindre plate britannique": "join plate british",
		"mes ordres": "orders", "suggérer": "suggest", "vérifier Exeter cap 270": "check Exeter cap 270", "situation": "status",
		"carte large": "chart wide", "renvoyer": "resend", "équipe": "team", "message à l'équipe : À moi !": "signal À moi !",
		"pourparlers Bonjour": "parley Bonjour", "confier cy Exeter": "assign cy Exeter", "absent jusqu'au 15 août": "away until 15 August",
		"proposer la fin": "offer end", "retirer mon offre": "offer withdraw", "j'abandonne": "resign", "confirmer": "confirm",
		"dire à l'arbitre Bonjour": "tell referee Bonjour", "je m'appelle Anne": "name Anne", "mes parties": "games", "jeton": "token",
		"nouvelle partie rio river-plate": "new rio river-plate", "regarder la partie rio": "watch rio", "partie rio": "game rio",
		"scénarios": "scenarios", "lier anne@example.org": "link anne@example.org", "fiche Exeter": "card Exeter", "vérifier le scénario": "lint",
		"Mes ordres sont maintenus.": "ready", "Langue : français": "language français", "Orders stand.": "ready",
		"Prêt pour la bataille ?": "", "rejoindre la Force G": "", "observer le silence radio": "", "Carte postale de Brest": "",
	} {
		name, rest := desk.CommandOf(french)
		if got := strings.TrimSpace(name + " " + rest); got != english {
			t.Errorf("%q is read as %q, not %q", french, got, english)
		}
		seen[name] = true
	}
	r := rig.Plate(t)
	for _, form := range r.Desk.Forms() {
		forPlayers := form.Role != desk.Host && form.Role != desk.Referee && form.System == ""
		if forPlayers && !form.Order && !seen[form.Name] {
			t.Errorf("%q has no French", form.Name)
		}
	}
	r.Want(r.OK("ann", "language en", "Bonsoir,", "L'Exeter vient au 270.", "annuler l'Ajax", "Prêt 30 mn"), "Filed  Exeter course 270", "cancel Ajax", "Sealed  ready 30m")
}

func TestAWrappedTailIsNotTakenForAnOrderToTheOnlyForce(t *testing.T) {
	r := rig.Plate(t)
	r.Want(r.OK("ann", "Exeter is to keep 18,000 yards from S1 and to open fire on her,", "speed 25"), "Exeter keep 16459m from S1 speed 25", "!Force G speed")
}

package staff

import (
	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/scenario"
	"amiraute/rules/internal/geo"
)

// This file holds the figures by which the able admiral looks ahead. All are invented.

// How a rehearsal goes.
const (
	// rehearsedSteps is how far ahead it looks. It ends sooner if one side is leaving, and there is a lull of partingSteps.
	rehearsedSteps = 30
	partingSteps   = 3
	// After each stepsToALook, an admiral breaks off if his odds are hopeless, and have fallen to turned of what they were.
	// The enemy is taken to do so at twice those odds.
	stepsToALook = 4
	hopelessOdds = 0.1
	turned       = 0.8
	// Behind her own smoke, a ship fires smokeCover of her salvoes.
	smokeCover = 0.7
	// stepsToWeigh is how long an enemy who lies stopped needs to get under way.
	stepsToWeigh = 6
)

// How the enemy may behave. Mostly he makes for the range that the odds tell him, give or take rangeDoubt.
const (
	rangeDoubt = 0.1
	// These are the chances that he stays at armsLength, holds his course, or runs if he is outmatched or is already sternOn.
	enemyWary, enemyHoldsOn, enemyFlees             = 0.1, 0.03, 0.2
	armsLength                          geo.Metres  = 13000
	sternOn                             geo.Degrees = 150
	// One who is out of sight is met up to unseenDoubt from where he is expected.
	unseenDoubt geo.Metres = 4000
	// One who shows over the horizon with less than parity of the side's strength has up to mostSupposed more ships, with the chance moreAstern.
	parity       = 0.8
	mostSupposed = 2
	moreAstern   = 0.4
)

// The ranges that may be chosen.
const (
	// The line stays beyond heavyStandOff of an enemy with more than manyTubes, and at supportRange behind its own flotillas.
	heavyStandOff = 16 * geo.Kilometre
	manyTubes     = 24
	supportRange  = 11 * geo.Kilometre
	// By night it stands fast instead against an enemy who scores dearPassage for each ship that gets by.
	dearPassage = 10
	// Ships with Long Lances stay at lanceRange, until the odds are mayClose.
	lanceRange = 8 * geo.Kilometre
	mayClose   = 2.5
	// An escort stays within escortRange of the enemy, who would otherwise get at its charge.
	escortRange geo.Metres = 14000
	// Poor radar holds an enemy well enough within poorRadarSight.
	poorRadarSight geo.Metres = 16000
	// Torpedoes are fired up to launchMargin outside the range of a dash.
	launchMargin geo.Metres = 3000
)

// dashRanges are those to which a torpedo attack may be pressed.
var dashRanges = []geo.Metres{3000, 5000, 7000}

// Choosing among plans.
const (
	// Each is first tried in as many worlds as hold shipsRehearsed, and at least fewestWorlds. The finalists are tried in thorough times as many.
	shipsRehearsed = 48
	fewestWorlds   = 4
	finalists      = 3
	thorough       = 3
	// A plan must beat another by steadiness of all the points at stake, and a doubtful one by some standard errors too.
	steadiness             = 0.03
	fairProof, strictProof = 0.6, 2.5
	// A fight of fewShips is fought as the odds suggest, or not at all.
	fewShips = 10
	// A force that was sent to fight may think of running once it has lost honourSatisfied.
	honourSatisfied = 0.15
	// delayCost is the share of an errand's points that is put at risk by stopping to fight.
	delayCost = 0.3
	// An enemy whose course is more than runningAway off a bearing is leaving.
	runningAway geo.Degrees = 100
	// The admiral looks again as he comes to closeQuarters, but no sooner than closeLook.
	closeQuarters geo.Metres   = 13000
	closeLook     book.Minutes = 10
	// In a fight of more ships than smallAction he looks each inFleetAction.
	smallAction                = 4
	inFleetAction book.Minutes = 15
	// A force that is opening the range makes hauledOff of its speed good, with its broadside bearing.
	hauledOff = 0.7
	// oneStepIn is about what a fast ship runs in a step.
	oneStepIn geo.Metres = 5000
	// An enemy who was seen within justLost is fought as if he still were.
	justLost book.Minutes = 10
)

// What things are worth.
const (
	// victoryWorth is what the admiral would give for a win over a draw, in winning margins.
	victoryWorth = 6
	// crewWorth is the points that the admiral adds to the value of each of his own ships.
	crewWorth = 3.0
	// A merchant ship's value is multiplied for the mission that is lost with her, and a carrier's for the strikes.
	cargoWorth   = 1.8
	carrierWorth = 2.0
	// bombardmentWorth is about what the shelling of a base scores.
	bombardmentWorth book.Points = 12
	// bomberEarns is what a torpedo bomber scores in a day, where no fighters ashore oppose her.
	bomberEarns book.Points = 2
	// shipsInAConvoy is how many of the enemy's ships are taken to score for an objective that counts each.
	shipsInAConvoy = 6
)

// Caution is what a point lost weighs against a point gained.
const (
	usualCaution = 1.0
	// lossCaution is added to it for the loss of the whole force, and in proportion for less.
	lossCaution = 1.2
	// winningCaution is the least for a side that has drawn blood, and leads by enough.
	winningCaution = 1.2
	// A lead is safe once it is beyond the margin by safeLead of the side's own strength.
	safeLead = 0.2
	// A side's whim makes it bolder or more careful by up to moodSwing.
	moodSwing = 0.15
)

// cautionOf scales the caution of a force by its aim.
var cautionOf = map[scenario.Aim]float64{
	scenario.Fight: 1, scenario.Guard: 0.85, scenario.Escort: 0.6, scenario.Raid: 1.4,
	scenario.Bombard: 1, scenario.Reach: 1.2, scenario.Shuttle: 1.2, scenario.Stay: 1.6,
}

// Aircraft and convoys.
const (
	// closeEscorts is how many ships are taken to add their AA to a target's, and closeOrder the spacing at which his own do.
	closeEscorts            = 3.0
	closeOrder   geo.Metres = 400
	// Round a convoy, carriers keep underConvoyGuns, small ships at asdicScreen, and large ships of fleetSpeed at distantCover.
	underConvoyGuns geo.Metres = 1500
	asdicScreen     geo.Metres = 2500
	distantCover    geo.Metres = 12000
	fleetSpeed      geo.Knots  = 20
	// overkill is how much an attack wastes as it nears what its target can withstand.
	overkill = 0.7
	// Only on a stretch of oceanPassage is there room to evade.
	oceanPassage = 500 * geo.Kilometre
	// A convoy goes to one side of its straight course by up to so much of the distance, if it still arrives in timeInHand of the game.
	oceanDetour, airDetour = 0.25, 0.6
	timeInHand             = 0.85
)

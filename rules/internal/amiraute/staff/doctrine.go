package staff

import (
	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/scenario"
	"amiraute/rules/internal/geo"
)

// This file holds the figures by which the staff decides. All are invented.

// How near things are.
const (
	// atHand is how near an enemy must be to take a force from its errand.
	atHand = 35 * geo.Kilometre
	// nearby is an hour or two from a fight.
	nearby = 2 * atHand
	// approaches is the water from which a port may be attacked.
	approaches = 4 * atHand
	// hunting is how far a force with nothing else to do goes after an enemy.
	hunting = 400 * geo.Kilometre
	// support is how near two forces must be to fight as one.
	support = 30 * geo.Kilometre
)

// How old news of the enemy is.
const (
	hotNews    = book.Hour / 2
	freshNews  = book.Hour
	recentNews = 2 * book.Hour
	// staleNews is no longer worth steering by.
	staleNews = 8 * book.Hour
	// justNow is how long after a shot a ship counts as being in a fight.
	justNow book.Minutes = 15
)

// Judging the enemy.
const (
	// hiddenDamage turns the damage that a ship shows into what she is thought to have, up to mostDamage.
	hiddenDamage            = 1.25
	mostDamage   book.Share = 0.8
	// No merchant ship makes more than merchantSpeed.
	merchantSpeed geo.Knots = 18
	// middlingSize stands for a size that nobody has made out.
	middlingSize book.SizeClass = 3
	// prizeWorth is what a carrier or a cargo is worth beyond her hull, in hulls.
	prizeWorth = 3
	// merchantFrailty divides what a merchant ship adds to a squadron's staying power.
	merchantFrailty = 10
	// torpedoHit is the mean damage of a ship's torpedo.
	torpedoHit book.Points = 22
	// torpedoShare turns a squadron's tubes into a rate: they fire once in a fight
	// of many moves, not all bear, and many hits are wasted on a ship already sinking.
	torpedoShare = 0.08
	// patience is the share of its life that a squadron will lose in a move rather than fight for hours.
	patience = 0.01
	// sureSight is the part of the visibility within which a fight keeps the enemy in view.
	sureSight = 0.85
)

// ranges are those at which the staff may choose to fight.
var ranges = []geo.Metres{3000, 5000, 8000, 11000, 14000, 17000, 20000, 24000}

// nerve is the worst odds at which a force with an aim still seeks a fight. An even fight has odds of 1.
var nerve = map[scenario.Aim]float64{
	scenario.Fight: 0.55, scenario.Guard: 0.45, scenario.Escort: 0.3, scenario.Raid: 0.8,
	scenario.Bombard: 0.6, scenario.Reach: 0.8, scenario.Shuttle: 0.8, scenario.Stay: 1.2,
}

// Other odds.
const (
	// Above harmlessOdds, an enemy is not worth leaving an errand for.
	harmlessOdds = 4
	// Above convoyOdds a convoy holds its course, and from beachOdds it runs a blockade.
	convoyOdds = 2
	beachOdds  = 1.5
	// From daylightOdds a force does not wait for the dark. Below, the night must multiply its odds by nightGain.
	daylightOdds = 1.5
	nightGain    = 1.1
	// Above lastStandOdds a beaten force still fights an enemy at hand.
	lastStandOdds = 1.2
	// Below sallyOdds a slow escort stays with its charge.
	sallyOdds = 0.7
	// searchlightOdds is how much better its guns must be for a force to light up.
	searchlightOdds = 2
)

// Giving battle.
const (
	// A raider passes by warships in groups of fewer than raidWorthy.
	raidWorthy = 4
	// A force waits for the dark only if that is more than shortWait off, and leaves it nightAction to fight in.
	shortWait   = 2 * book.Hour
	nightAction = 3 * book.Hour
	// loitering is how far off it waits.
	loitering = 3 * atHand
	// shadowingSight is the least visibility in which a shadower can stay out of range.
	shadowingSight = 25 * geo.Kilometre
	// afterFire is how long a side that has been under fire does not try to shadow.
	afterFire = book.Hour
	// longShot is the range within which ships fire torpedoes, and searchlightRange that at which lights are judged.
	longShot         = 8 * geo.Kilometre
	searchlightRange = 8 * geo.Kilometre
	// Guns from heavyGun prefer battleships, and from mediumGun cruisers.
	heavyGun  book.Millimetres = 250
	mediumGun book.Millimetres = 200
	// bombardingReach is the part of its guns' reach from which a force shells a base.
	bombardingReach = 0.4
	// An ordered range is left alone while it is between these multiples of the range that is wanted.
	rangeTooShort, rangeTooLong = 0.8, 1.25
	smokeLasts                  = book.Hour / 2
)

// Breaking off.
const (
	// beaten is the damage at which a ship leaves the fight.
	beaten = book.Crippled
	// beatenAlone is the same for one that has already been too slow for her force.
	beatenAlone book.Share = 0.3
	// A straggler is waited for if she is worth mainstay times the rest.
	mainstay = 2
	// lowOnFuel is the share burnt at which a force makes for port.
	lowOnFuel book.Share = 0.6
	// dockyardDetour is how many times further a damaged ship will go for a port that can mend her.
	dockyardDetour = 4
	// A convoy runs for a goal that is less than lastLap times as far off as the enemy.
	lastLap = 2
	// A convoy looks to its beach from daysSteaming, and waits out a blockade at convoyWaits.
	daysSteaming = 1.5 * hunting
	convoyWaits  = hunting / 2
)

// Cruising and escorting.
const (
	// shortBeat is the length of a patrol about one position.
	shortBeat = 25 * geo.Kilometre
	// A force holds its first course for firstCourse, while it has lookAhead of open sea before it.
	firstCourse = 6 * book.Hour
	lookAhead   = 3 * book.Hour
	// farInland is how far from a position the staff looks for the sea.
	farInland = 60 * geo.Kilometre
	// closeScreen is near enough for all the escorts' guns to cover a charge of up to smallConvoy ships.
	closeScreen = 0.8 * geo.Kilometre
	smallConvoy = 4
	// heavyScreen is the station of cruisers and battleships, and carrierEscort that of carriers.
	heavyScreen   = 4 * geo.Kilometre
	carrierEscort = 10 * geo.Kilometre
	// echoHunt is how long escorts go after an echo.
	echoHunt = book.Hour / 2
)

// Carriers.
const (
	// gunDanger is how near a carrier lets enemy warships come, and a report within alarmRange sends her off unasked.
	gunDanger  = 150 * geo.Kilometre
	alarmRange = 100 * geo.Kilometre
	// Carriers stay standOffShare of their strike radius from a target, and at most farthestStandOff.
	standOffShare    = 0.6
	farthestStandOff = 300 * geo.Kilometre
	// berth widens a distance that is to be kept, so that it is not crossed at once.
	berth = 1.2
	// carrierHunting is how far carriers go after an enemy. They do not run from one in more doubt than vagueThreat.
	carrierHunting = 2 * hunting
	vagueThreat    = 100 * geo.Kilometre
)

// Aircraft.
const (
	// One fighter in so many flies the patrol, stands by for a raid, or escorts a strike.
	patrolPart, scramblePart, escortPart = 3, 2, 3
	// One bomber in scoutPart searches, for want of scouts.
	scoutPart = 5
	// smallestFlight is the fewest aircraft that are worth dividing or moving.
	smallestFlight = 3
	// safeRadius is the part of its radius that leaves a type a margin for the target to move in.
	safeRadius = 0.9
	// Types strike together if the longest radius is within alikeRadius times the shortest.
	alikeRadius = 1.7
	// A target's worth is divided by strikeEffort, its distance, and doubtCost times the doubt of its position.
	strikeEffort = 300 * geo.Kilometre
	doubtCost    = 4
	// lostTarget is the doubt above which no strike is sent, and wellWatched that below which no search is.
	lostTarget  = 130 * geo.Kilometre
	wellWatched = 30 * geo.Kilometre
	// No sortie is sent within lastLight of the dark.
	lastLight = book.Hour + book.SmallMove
	noon      = 12 * book.Hour
	// secondSearch is the time of day before which the dawn search is left to do its work.
	secondSearch = 10 * book.Hour
	// mostScouts is as many as one deck sends out. A deck with a type of scout counts for scoutsWorth more.
	mostScouts  = 8
	scoutsWorth = 3
	// How far a base, a carrier force and any other ship search.
	baseSearch    = 900 * geo.Kilometre
	carrierSearch = 400 * geo.Kilometre
	shipSearch    = 250 * geo.Kilometre
	// Each scout covers scoutSwathe times its sight at the far end of its run, and at most widestLane.
	scoutSwathe             = 3
	widestLane  geo.Degrees = 30
	// A search reaches from narrowestFan to widestFan on each side of its axis.
	narrowestFan, widestFan geo.Degrees = 5, 90
	// A blind search narrower than sweepingFan moves to another sector after each sweepLasts.
	sweepingFan geo.Degrees = 60
	sweepLasts              = 3 * book.Hour
	// worthRebasing is how much nearer the front a base must be for aircraft to move up to it.
	worthRebasing = hunting / 2
)

// Submarines.
const (
	// A boat can catch a group below catchable of her own speed, or one that heads within comingHerWay of her.
	catchable                = 0.8
	comingHerWay geo.Degrees = 45
	// longestAmbush is how far ahead she plans to meet a convoy.
	longestAmbush = book.Day + book.LargeMove
	// firstDive is how long a boat that starts under water stays there.
	firstDive = book.Hour
)

// Islands and mines.
const (
	// Troops go only to an island with leastStores days of them. With wellStocked it can spare its shuttle for a voyage.
	leastStores = 2
	wellStocked = 15
	// mineSpacing gives a ship that crosses the line about one chance in ten.
	mineSpacing geo.Metres = 200
	// offThePort is how far to seaward of its own port a side lays its line.
	offThePort = 12 * geo.Kilometre
)

// How much is left to the side's whim.
const (
	// A line of mines is moved by up to so much, in open water and off a port, and turned by up to mineSlant.
	openMineScatter             = 30 * geo.Kilometre
	portMineScatter             = 4 * geo.Kilometre
	mineSlant       geo.Degrees = 20
	// A patrol is moved as far as the scenario scatters its force, or by up to leastPostScatter.
	leastPostScatter = 5 * geo.Kilometre
	// A place on the way is passed at up to routeScatter of the next stretch, and at most widestDetour.
	routeScatter = 0.1
	widestDetour = 60 * geo.Kilometre
)

// How often the admiral wants to be asked.
const (
	inAction   = book.Hour / 2
	inContact  = book.Hour
	onAlert    = 3 * book.Hour
	onLookout  = 6 * book.Hour
	atLeisure  = book.LargeMove
	inQuietWar = book.Day
	// Carriers are on the alert for an enemy within alertRadius times their strike radius.
	alertRadius = 1.5
	// Reports can wait in a game longer than longGame. Nobody could play one longer than campaignGame hour by hour.
	longGame     = 2 * book.Day
	campaignGame = 10 * book.Day
)

// Where the enemy may be.
const (
	// With no word of him, he may be up to widestGuess from the bearing on which he is expected.
	widestGuess = 120
	// A search has had its chance after searchTakes. Even in a clear sky it misses gapsInSearch of what is there.
	searchTakes  = 2 * book.Hour
	gapsInSearch = 0.25
)

package staff

import (
	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/geo"
)

// skill is what sets one level of play apart from another. All else is the same admiral.
type skill struct {
	// rehearses has it play out each way of fighting before it chooses, in place of going by the odds.
	rehearses bool
	// ambushes keeps a flotilla's guns silent by night.
	ambushes bool
	// weighsStrikes has it choose targets and loads by the points that they should bring.
	weighsStrikes bool
	// hurries has ships steam at full speed wherever they may be attacked.
	hurries bool
	// keepsSilence hides forces from direction-finding.
	keepsSilence bool
	// reasons has it look for the enemy where he should be, and has not been looked for.
	reasons bool
	// shepherds has it close up its convoys, and find escorts for them.
	shepherds bool
	// retiresAt is the damage at which a ship leaves her force's fight.
	retiresAt book.Share
	// straggling is the part of her force's pace below which she is left behind.
	straggling geo.Knots
	// remnant is the part of its strength with which a hunting force goes home.
	remnant book.Points
	// echoHunters is how many escorts leave the screen for an echo.
	echoHunters int
	// A submarine goes after an enemy within stalking, and fires boatSalvo torpedoes at a time within boatShot.
	stalking, boatShot geo.Metres
	boatSalvo          int
}

var plain = skill{
	retiresAt: beaten, straggling: 0.7, remnant: 0.25, echoHunters: 2,
	stalking: 200 * geo.Kilometre, boatShot: 3000, boatSalvo: 2,
}

var able = skill{
	rehearses: true, ambushes: true, weighsStrikes: true, hurries: true, keepsSilence: true, reasons: true, shepherds: true,
	retiresAt: 0.4, straggling: 0.85, remnant: 0.3, echoHunters: 1,
	stalking: 500 * geo.Kilometre, boatShot: 2500, boatSalvo: 4,
}

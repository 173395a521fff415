#!/bin/sh
# Measures the tables of balance.md and writes them into it.
#
#   benches/balance.sh [TABLE...]      odds, bots, forum, salem, calibration, accusation, standard or all-any. Default: all
#   benches/balance.sh search [N...]   prints the searches behind La Mafia's lists
#
# MOONRULE names the program. Default: target/release/moonrule.
set -eu
cd "$(dirname "$0")/.."
moonrule=${MOONRULE:-target/release/moonrule}
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# Plays games, for `rate` and `field` to read.
sim() { "$moonrule" sim "$@" --seed "${seed:-1}" --lang en --csv >"$work/crlf"; tr -d '\r' <"$work/crlf" >"$work/csv"; }

# The same for a pack in benches/packs/. It extends the Salem of this checkout, not the one built into the program.
sim_own() {
    mkdir -p "$work/$1"
    cp -R content rules benches/packs/. "$work/$1"
    sim "$@" --dir "$work/$1"
}

# A row's rate and interval, by its kind and id.
rate() {
    awk -F, -v kind="$1" -v id="$2" '
        $1 == kind && $2 == id { printf "%.1f%% [%.1f, %.1f]", 100 * $6, 100 * $7, 100 * $8; found = 1 }
        END { if (!found) printf "-" }' "$work/csv"
}

# One column of a row, in a printf format.
field() { awk -F, -v id="$1" -v at="$2" -v form="$3" '$2 == id { value = $at } END { printf form, value }' "$work/csv"; }

# How often a metric was true, and in how many games.
share() { awk -F, -v id="$1" '$2 == id { printf "%.1f%% (%d)", 100 * $6, $4 }' "$work/csv"; }

# The share of games won by any of these sides, no two of which ever win together.
total() {
    awk -F, -v sides=" $* " '
        $1 == "side" { games = $5; if (index(sides, " " $2 " ")) wins += $4 }
        END { printf "%.1f%%", 100 * wins / games }' "$work/csv"
}

odds() {
    echo '| Players | Mafia | Published | Simulated |'
    echo '|---|---|---|---|'
    for row in '4 1 33.33' '7 1 37.5' '12 1 63.06' '12 2 35.21'; do
        set -- $row
        sim la-mafia --players "$1" --roles "mafia*$2" --bots blind --games 20000
        echo "| $1 | $2 | $3% | $(rate side civil) |"
    done
}

bots() {
    echo '| Pack | Side | That side `blind` | All `sensible` | Margin, in points |'
    echo '|---|---|---|---|---|'
    margins 'civil mafia' la-mafia
    margins 'town mafia' salem
}

margins() {
    sim "$2" --players 12 --games 1000
    cp "$work/csv" "$work/sensible"
    for side in $1; do
        cp "$work/sensible" "$work/csv"
        sensible=$(rate side "$side")
        sim "$2" --players 12 --games 1000 --bots "sensible,$side=blind"
        blind=$(rate side "$side")
        echo "| \`$2\` | \`$side\` | $blind | $sensible | $(awk "BEGIN { printf \"%+.1f\", ${sensible%%%*} - ${blind%%%*} }") |"
    done
}

forum() {
    echo '| Set-up | Bots | Published | Town wins |'
    echo '|---|---|---|---|'
    while read -r bots published setup; do
        sim forum --mode $setup --bots "$bots" --games 10000
        echo "| \`$setup\` | \`$bots\` | $published | $(rate side town) |"
    done <<EOF
blind 40% vengeful
blind 33.33% nightless --players 12 --roles goon*4
sensible - dethy
sensible,town=blind - dethy
blind - dethy
EOF
}

salem() {
    echo '| Players | Source | Town | Mafia | Neutral killers | Independents | Hanged who were not Town | Trials that acquit |'
    echo '|---|---|---|---|---|---|---|---|'
    for row in '7 55% 35% - 10%' '10 50% 32% 18% -' '15 48% 32% 12% 8%'; do
        set -- $row
        echo "| $1 | Expected | $2 | $3 | $4 | $5 | | |"
        for bots in weak sensible strong; do
            sim salem --players "$1" --games 1000 --bots $bots
            killers=$(total serial-killer arsonist werewolf juggernaut plague)
            [ "$4" != - ] || killers=-
            trials="$(field trial-accuracy 6 %.0f%%) | $(field acquittal-rate 6 %.0f%%)"
            echo "| | \`$bots\` | $(rate side town) | $(rate side mafia) | $killers | $(rate side independent) | $trials |"
        done
    done
}

calibration() {
    echo '| Players | Rated 0-19% | 20-39% | 40-59% | 60-79% | 80-100% | Mean error | Brier score, against the base rate |'
    echo '|---|---|---|---|---|---|---|---|'
    for players in 10 15; do
        sim_own calibration --players $players --games 1000
        awk -F, -v players=$players '
            $1 == "metric" { sum[$2] = $4 }
            END {
                printf "| %d |", players
                for (bin = 0; bin < 5; bin++) {
                    n = sum["seats-" bin]; rated = sum["rated-" bin] / n; real = sum["threats-" bin] / n
                    printf " %.0f, %.0f |", rated, real
                    error += (rated > real ? rated - real : real - rated) / 500; seats += n; threats += n * real / 100
                }
                base = threats / seats * (1 - threats / seats); brier = sum["squared-error"] / seats / 10000
                printf " %.3f | %.3f, %.0f%% better |\n", error, brier, 100 * (1 - brier / base)
            }' "$work/csv"
    done
}

accusation() {
    echo '| Players | Games | Jailor hanged on day 2 | With no accusation |'
    echo '|---|---|---|---|'
    for players in 7 10 15; do
        sim_own accusation --players $players --games 1400 --set slander=false
        control=$(share jailor-hanged)
        sim_own accusation --players $players --games 1400
        echo "| $players | $(field jailor-hanged 5 %d) | $(share jailor-hanged) | $control |"
    done
}

standard() {
    echo '| Players | Roles besides `civil` | Civilians | Mafia | Fool | Rounds |'
    echo '|---|---|---|---|---|---|'
    for players in 4 5 6 7 8 9 10 11 12 13 14 15; do
        # The search chose the lists on seeds 1 and 2.
        (seed=3 && sim la-mafia --players $players --games 4000)
        roles=$(sed -n "s/^size\.$players\.slots = \"\(.*\)\"/\1/p" content/la-mafia/modes/standard.toml)
        echo "| $players | \`$roles\` | $(rate side civil) | $(rate side mafia) | $(rate side loco) | $(field rounds 6 %.1f) |"
    done
}

all_any() {
    echo '| Games | Failed | Unfinished |'
    echo '|---|---|---|'
    sim salem --mode all-any --bots random --games "${ALL_ANY_GAMES:-100000}"
    echo "| $(field rounds 12 %d) | $(field rounds 13 %d) | $(field unfinished 4 %d) |"
}

# Each size has a Cop, a Doctor and other roles that it must show, so that the lists differ. The Fool takes some games,
# so with one the target is 39%.
search() {
    for players in ${*:-4 5 6 7 8 9 10 11 12 13 14 15}; do
        case $players in
            4 | 5) include=mafia ;;
            6 | 7) include=civil ;;
            8 | 9 | 12) include=civil,civil ;;
            10 | 13) include=loco,civil,civil ;;
            11) include=estudiante,civil,civil ;;
            14) include=justiciero,civil,civil ;;
            15) include=kamikaze,espejo,civil,civil ;;
        esac
        case $include in *loco*) target=39 ;; *) target=50 ;; esac
        "$moonrule" balance la-mafia --players "$players" --include policia,medico,$include --side civil --target $target \
            --pool "mafia*$(((players + 2) / 3)),medico,policia,trabajadora,kamikaze,justiciero,carnicero,espejo,estudiante" \
            --games 6000 --confirm 1000 --seed 1 --lang en
    done
}

if [ "${1:-}" = search ]; then
    shift
    search "$@"
    exit
fi
for table in ${*:-odds bots forum salem calibration accusation standard all-any}; do
    "$(echo "$table" | tr - _)" >"$work/table"
    awk -v mark="<!-- $table -->" -v table="$work/table" '
        $0 == "<!-- end -->" { inside = 0 }
        !inside { print }
        $0 == mark { inside = 1; print ""; while ((getline line < table) > 0) print line; print "" }' docs/balance.md >"$work/page"
    cat "$work/page" >docs/balance.md
done

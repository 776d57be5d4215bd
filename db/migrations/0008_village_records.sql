-- A village holds each fact once: the game's own figures, and apart from them what was typed.
-- Camp space, spell space and the castle's level follow from those.

-- A linked village may also have an export. A typed one's levels start as those of a maxed one.
ALTER TABLE villages ADD COLUMN source TEXT NOT NULL DEFAULT 'typed'
    CHECK (source IN ('typed', 'exported', 'linked'));
-- The name of the army style that the player chose.
ALTER TABLE villages ADD COLUMN style TEXT;
-- Unix time. Format 5 did not keep it.
ALTER TABLE villages ADD COLUMN exported_at INTEGER;
ALTER TABLE villages ADD COLUMN weapon_level INTEGER NOT NULL DEFAULT 0;
ALTER TABLE villages ADD COLUMN typed_town_hall INTEGER;
ALTER TABLE villages ADD COLUMN typed_space INTEGER;
ALTER TABLE villages ADD COLUMN typed_spell_space INTEGER;
ALTER TABLE villages ADD COLUMN typed_castle INTEGER;
-- JSON, by the game's data ids:
--   levels, typed_levels, guardians  {id: level}
--   levels_by_name                   {the API's name of a unit that the game data lacked: level}
--   boosted, geared_up               [id]
--   buildings                        [{id, level, count}], without the Town Hall
--   timers                           [{id, level, ends_at, work, goblin}]
ALTER TABLE villages ADD COLUMN typed_levels TEXT NOT NULL DEFAULT '{}';
ALTER TABLE villages ADD COLUMN levels_by_name TEXT NOT NULL DEFAULT '{}';
ALTER TABLE villages ADD COLUMN guardians TEXT NOT NULL DEFAULT '{}';
ALTER TABLE villages ADD COLUMN geared_up TEXT NOT NULL DEFAULT '[]';

-- Format 5 listed values by position. Its lists in this file are by level, as its game data had them.
CREATE TEMP TABLE built AS
SELECT
    villages.id AS village_id,
    json_extract(value, '$[0]') AS id,
    json_extract(value, '$[1]') AS level,
    json_extract(value, '$[2]') AS count
FROM villages, json_each(buildings);
CREATE INDEX temp.built_by_village ON built (village_id, id);

-- An export's row has the true Town Hall, where the column was cut to 18 or raised by hand.
UPDATE villages SET
    source = CASE WHEN buildings != '[]' THEN 'exported' WHEN tag NOT NULL THEN 'linked' ELSE 'typed' END,
    typed_town_hall = town_hall,
    town_hall = ifnull(
        (SELECT max(level) FROM built WHERE village_id = villages.id AND id = 1000001), town_hall
    );
UPDATE villages SET typed_town_hall = NULL WHERE typed_town_hall <= town_hall;

-- A capacity was typed where it is not what the buildings, or else the Town Hall, give.
UPDATE villages SET
    typed_space = nullif(space, ifnull(
        (
            SELECT nullif(sum(count * json_extract(
                '[0,20,30,35,40,45,50,55,60,65,70,75,80,85,88]', '$[' || min(level, 14) || ']'
            )), 0)
            FROM built WHERE village_id = villages.id AND id = 1000000
        ),
        json_extract(
            '[0,20,30,70,80,135,150,200,200,220,240,260,280,300,300,320,320,340,352]',
            '$[' || min(town_hall, 18) || ']'
        )
    )),
    typed_spell_space = nullif(spell_space, iif(
        source = 'exported',
        (
            SELECT total(iif(id = 1000020, min(2 * level, 10), min(level, 1)))
            FROM built WHERE village_id = villages.id AND id IN (1000020, 1000029)
        ),
        json_extract('[0,0,0,0,0,2,4,6,7,9,11]', '$[' || min(town_hall, 10) || ']')
    )),
    typed_castle = nullif(castle_level, iif(
        source = 'exported',
        (SELECT ifnull(max(level), 0) FROM built WHERE village_id = villages.id AND id = 1000014),
        json_extract(
            '[0,0,0,1,2,2,3,3,4,5,6,7,8,9,10,11,12,13,14]', '$[' || min(town_hall, 18) || ']'
        )
    ));

UPDATE villages SET
    -- Only units: troops, spells, heroes, pets and equipment.
    levels = (
        SELECT json_group_object(json_extract(value, '$[0]') || '', json_extract(value, '$[1]'))
        FROM json_each(levels) WHERE json_extract(value, '$[0]') / 1000000 IN (4, 26, 28, 73, 90)
    ),
    buildings = (
        SELECT json_group_array(json_object('id', id, 'level', level, 'count', count))
        FROM built WHERE village_id = villages.id AND id != 1000001 AND count > 0
    ),
    timers = (
        SELECT json_group_array(json_object(
            'id', thing, 'ends_at', ends_at, 'goblin', json('false'),
            'level', CASE WHEN is_supercharge THEN 0 WHEN is_weapon THEN 1 ELSE level END,
            'work', CASE WHEN is_supercharge THEN 'supercharge' WHEN is_weapon THEN 'weapon' ELSE 'level' END
        ))
        FROM (
            SELECT
                json_extract(value, '$[0]') AS thing,
                json_extract(value, '$[1]') AS level,
                json_extract(value, '$[2]') AS ends_at,
                -- Four of the five timers that a TH17 can have are its weapon's.
                json_extract(value, '$[0]') = 1000001 AND json_extract(value, '$[1]') = 17 AS is_weapon,
                -- Up to TH18, a timer on a building at its last level can only be a supercharge.
                town_hall <= 18 AND (json_extract(value, '$[0]'), json_extract(value, '$[1]')) IN (
                    VALUES (1000002, 17), (1000004, 17), (1000011, 17), (1000012, 16), (1000013, 18),
                    (1000015, 8), (1000019, 17), (1000021, 13), (1000023, 11), (1000027, 12),
                    (1000032, 13), (1000067, 7), (1000077, 5), (1000079, 3), (1000084, 4),
                    (1000085, 4), (1000086, 2), (1000089, 3), (1000102, 2)
                ) AS is_supercharge
            FROM json_each(timers)
        )
    );

DROP TABLE built;
ALTER TABLE villages DROP COLUMN space;
ALTER TABLE villages DROP COLUMN space_assumed;
ALTER TABLE villages DROP COLUMN spell_space;
ALTER TABLE villages DROP COLUMN castle_level;

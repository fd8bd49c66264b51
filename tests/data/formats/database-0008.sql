BEGIN TRANSACTION;
CREATE TABLE admin_log (
	id INTEGER NOT NULL, 
	at BIGINT NOT NULL, 
	admin_id TEXT, 
	action TEXT NOT NULL, 
	player_id TEXT, 
	details JSON NOT NULL, 
	CONSTRAINT admin_log_pk PRIMARY KEY (id), 
	CONSTRAINT admin_log_admin_id_fk FOREIGN KEY(admin_id) REFERENCES players (id), 
	CONSTRAINT admin_log_player_id_fk FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "admin_log" VALUES(1,1798165250802,NULL,'make_admin','zZDiSxmEYriV','{}');
INSERT INTO "admin_log" VALUES(2,1798165251909,'zZDiSxmEYriV','settings',NULL,'{"pisti.ace":[1,2]}');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0008');
CREATE TABLE backups (
	made BOOLEAN NOT NULL, 
	at BIGINT NOT NULL, 
	text TEXT NOT NULL, 
	CONSTRAINT backups_pk PRIMARY KEY (made)
);
CREATE TABLE blocks (
	player_id TEXT NOT NULL, 
	blocked_id TEXT NOT NULL, 
	CONSTRAINT blocks_pk PRIMARY KEY (player_id, blocked_id), 
	CONSTRAINT blocks_blocked_id_fk FOREIGN KEY(blocked_id) REFERENCES players (id), 
	CONSTRAINT blocks_player_id_fk FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "blocks" VALUES('5jCeYxFRVjsj','ui9ex6L2mkvS');
CREATE TABLE challenges (
	id TEXT NOT NULL, 
	player_id TEXT NOT NULL, 
	opponent_id TEXT NOT NULL, 
	terms JSON NOT NULL, 
	status TEXT NOT NULL, 
	expires_at BIGINT NOT NULL, 
	CONSTRAINT challenges_pk PRIMARY KEY (id), 
	CONSTRAINT challenges_player_id_fk FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT challenges_opponent_id_fk FOREIGN KEY(opponent_id) REFERENCES players (id)
);
INSERT INTO "challenges" VALUES('HuNYaAjBYi2K','HGh7VUU7zWWa','T3vuYBzUaj4t','{"game":"hearts","rules":{"target":100,"dealer":3,"passing":["left","right","across","none"],"queen_breaks_hearts":false,"jack_of_diamonds":false,"moon":"add"},"turn_seconds":20,"pace":"normal","rated":false,"others":"normal"}','open',1798580810595);
CREATE TABLE chat (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	table_id TEXT NOT NULL, 
	player_id TEXT NOT NULL, 
	at BIGINT NOT NULL, 
	spectator BOOLEAN NOT NULL, 
	text TEXT, 
	phrase TEXT, 
	CONSTRAINT chat_player_id_fk FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "chat" VALUES(1,'BrA8teLU93wu','5jCeYxFRVjsj',1798165251875,0,'Merhaba',NULL);
CREATE TABLE codes (
	code_hash TEXT NOT NULL, 
	purpose TEXT NOT NULL, 
	player_id TEXT, 
	expires_at BIGINT NOT NULL, 
	CONSTRAINT codes_pk PRIMARY KEY (code_hash), 
	CONSTRAINT codes_player_id_fk FOREIGN KEY(player_id) REFERENCES players (id)
);
CREATE TABLE daily_use (
	day INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	total INTEGER NOT NULL, 
	CONSTRAINT daily_use_pk PRIMARY KEY (day, name)
)
 WITHOUT ROWID

;
INSERT INTO "daily_use" VALUES(20812,'accounts',3);
INSERT INTO "daily_use" VALUES(20812,'matches',2);
INSERT INTO "daily_use" VALUES(20812,'players',3);
INSERT INTO "daily_use" VALUES(20816,'accounts',2);
INSERT INTO "daily_use" VALUES(20816,'matches',1);
INSERT INTO "daily_use" VALUES(20816,'players',2);
CREATE TABLE entrants (
	event_id TEXT NOT NULL, 
	player_id TEXT NOT NULL, 
	team TEXT NOT NULL, 
	state TEXT NOT NULL, 
	entered_at BIGINT NOT NULL, 
	table_id TEXT, 
	points DOUBLE, 
	CONSTRAINT entrants_pk PRIMARY KEY (event_id, player_id), 
	CONSTRAINT entrants_event_id_fk FOREIGN KEY(event_id) REFERENCES events (id), 
	CONSTRAINT entrants_player_id_fk FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "entrants" VALUES('meK3xeNWFjua','HGh7VUU7zWWa','WYZqz9gZG2xD','in',1798580510022,'3zrhVRB29Cim',NULL);
INSERT INTO "entrants" VALUES('meK3xeNWFjua','T3vuYBzUaj4t','kfbHXHwD5m4Y','in',1798580510049,'3zrhVRB29Cim',NULL);
CREATE TABLE event_tables (
	table_id TEXT NOT NULL, 
	event_id TEXT NOT NULL, 
	state TEXT NOT NULL, 
	round INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	teams JSON NOT NULL, 
	players JSON NOT NULL, 
	scores JSON, 
	sheet JSON, 
	CONSTRAINT event_tables_pk PRIMARY KEY (table_id), 
	CONSTRAINT event_tables_table_id_fk FOREIGN KEY(table_id) REFERENCES tables (id), 
	CONSTRAINT event_tables_event_id_fk FOREIGN KEY(event_id) REFERENCES events (id)
);
INSERT INTO "event_tables" VALUES('3zrhVRB29Cim','meK3xeNWFjua','counted',1,1,'["kfbHXHwD5m4Y","WYZqz9gZG2xD"]','["T3vuYBzUaj4t","HGh7VUU7zWWa"]','[97,83]','[[97,83]]');
CREATE TABLE events (
	id TEXT NOT NULL, 
	game TEXT NOT NULL, 
	format TEXT NOT NULL, 
	bots TEXT NOT NULL, 
	pace TEXT NOT NULL, 
	secret TEXT NOT NULL, 
	status TEXT NOT NULL, 
	name TEXT, 
	organiser_id TEXT, 
	day TEXT, 
	next_id TEXT, 
	rounds INTEGER NOT NULL, 
	turn_seconds INTEGER NOT NULL, 
	round INTEGER NOT NULL, 
	tables_left INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	listed BOOLEAN NOT NULL, 
	auto_rounds BOOLEAN NOT NULL, 
	late_entry BOOLEAN NOT NULL, 
	created_at BIGINT NOT NULL, 
	ends_at BIGINT NOT NULL, 
	closes_at BIGINT, 
	next_round_at BIGINT, 
	rules JSON NOT NULL, 
	par DOUBLE, allow_programs BOOLEAN DEFAULT 1 NOT NULL, 
	CONSTRAINT events_pk PRIMARY KEY (id), 
	CONSTRAINT events_organiser_id_fk FOREIGN KEY(organiser_id) REFERENCES players (id)
);
INSERT INTO "events" VALUES('meK3xeNWFjua','pisti','swiss','normal','instant','01dfa1f3f4e0fb6525087d93ebc0ee6e9a01bd899496535b3e8a96ff6a6d4504','over','Cuma akşamı','HGh7VUU7zWWa',NULL,NULL,1,300,1,0,4,1,0,1,1798580510002,1801172510097,NULL,NULL,'{"players":2,"partners":false,"target":0,"leader":0,"jack_pisti":false,"last_card_pisti":true,"ace":2,"jack":1,"two_of_clubs":2,"ten_of_diamonds":3,"pisti":10,"most_cards":3,"mars_margin":20,"hands":1,"bluff":true}',NULL,1);
CREATE TABLE follows (
	player_id TEXT NOT NULL, 
	followed_id TEXT NOT NULL, 
	CONSTRAINT follows_pk PRIMARY KEY (player_id, followed_id), 
	CONSTRAINT follows_player_id_fk FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT follows_followed_id_fk FOREIGN KEY(followed_id) REFERENCES players (id)
);
INSERT INTO "follows" VALUES('HGh7VUU7zWWa','T3vuYBzUaj4t');
CREATE TABLE former_players (
	player_id TEXT NOT NULL, 
	table_id TEXT NOT NULL, 
	CONSTRAINT former_players_pk PRIMARY KEY (player_id, table_id)
);
CREATE TABLE here (
	player_id TEXT NOT NULL, 
	server_id TEXT NOT NULL, 
	since BIGINT NOT NULL, 
	CONSTRAINT here_pk PRIMARY KEY (player_id, server_id), 
	CONSTRAINT here_player_id_fk FOREIGN KEY(player_id) REFERENCES players (id)
);
CREATE TABLE invitations (
	id TEXT NOT NULL, 
	code_hash TEXT NOT NULL, 
	note TEXT NOT NULL, 
	uses_left INTEGER NOT NULL, 
	expires_at BIGINT NOT NULL, 
	CONSTRAINT invitations_pk PRIMARY KEY (id)
);
CREATE TABLE last_played (
	player_id TEXT NOT NULL, 
	day INTEGER NOT NULL, 
	CONSTRAINT last_played_pk PRIMARY KEY (player_id), 
	CONSTRAINT last_played_player_id_fk FOREIGN KEY(player_id) REFERENCES players (id)
)
 WITHOUT ROWID

;
INSERT INTO "last_played" VALUES('5jCeYxFRVjsj',20812);
INSERT INTO "last_played" VALUES('HGh7VUU7zWWa',20816);
INSERT INTO "last_played" VALUES('T3vuYBzUaj4t',20816);
INSERT INTO "last_played" VALUES('XEgjCErvwYcr',20812);
INSERT INTO "last_played" VALUES('ui9ex6L2mkvS',20812);
CREATE TABLE log (
	table_id TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	entry TEXT NOT NULL, 
	CONSTRAINT log_pk PRIMARY KEY (table_id, seq)
)
 WITHOUT ROWID

;
INSERT INTO "log" VALUES('3zrhVRB29Cim',0,'{"t":"open","v":1,"game":"pisti","rules":{"players":2,"partners":false,"target":0,"leader":0,"jack_pisti":false,"last_card_pisti":true,"ace":2,"jack":1,"two_of_clubs":2,"ten_of_diamonds":3,"pisti":10,"most_cards":3,"mars_margin":20,"hands":1,"bluff":true},"revision":0,"seats":[{"player":"T3vuYBzUaj4t"},{"player":"HGh7VUU7zWWa"}],"host":"","turn_seconds":300,"pace":"instant","rated":false,"listed":false,"seat_draw":false,"is_rematch":false,"secret":"da49f49e85978fa4d9533946f885eba3d3a23a3454b759a1b6a0b01d52e17ca1","arranged":{"owner":"meK3xeNWFjua","shared_decks":false,"starts_by":1798580555097,"pauses":false,"public":true,"allow_programs":true},"at":1798580510097}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',1,'{"t":"ready","seat":1,"entropy":"140689017600720","at":1798580510148}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',2,'{"t":"ready","seat":0,"entropy":"140689017677840","at":1798580510152}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',3,'{"t":"act","seat":0,"cards":"8S","at":1798580510156}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',4,'{"t":"act","seat":1,"cards":"4H","at":1798580510164}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',5,'{"t":"act","seat":0,"cards":"JC","at":1798580510173}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',6,'{"t":"act","seat":1,"cards":"5C","at":1798580510176}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',7,'{"t":"act","seat":0,"cards":"bluff KC","at":1798580510180}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',8,'{"t":"act","seat":1,"cards":"believe","at":1798580510185}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',9,'{"t":"act","seat":1,"cards":"8C","at":1798580510193}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',10,'{"t":"act","seat":0,"cards":"bluff KD","at":1798580510196}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',11,'{"t":"act","seat":1,"cards":"believe","at":1798580510201}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',12,'{"t":"act","seat":1,"cards":"QD","at":1798580510204}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',13,'{"t":"act","seat":0,"cards":"bluff 6D","at":1798580510208}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',14,'{"t":"act","seat":1,"cards":"challenge","at":1798580510212}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',15,'{"t":"act","seat":1,"cards":"3C","at":1798580510216}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',16,'{"t":"act","seat":0,"cards":"2D","at":1798580510220}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',17,'{"t":"act","seat":1,"cards":"7S","at":1798580510224}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',18,'{"t":"act","seat":0,"cards":"8D","at":1798580510228}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',19,'{"t":"act","seat":1,"cards":"9C","at":1798580510236}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',20,'{"t":"act","seat":0,"cards":"TC","at":1798580510241}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',21,'{"t":"act","seat":1,"cards":"QS","at":1798580510244}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',22,'{"t":"act","seat":0,"cards":"5H","at":1798580510253}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',23,'{"t":"act","seat":1,"cards":"5S","at":1798580510260}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',24,'{"t":"act","seat":0,"cards":"TS","at":1798580510265}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',25,'{"t":"act","seat":1,"cards":"bluff AC","at":1798580510269}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',26,'{"t":"act","seat":0,"cards":"challenge","at":1798580510273}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',27,'{"t":"act","seat":0,"cards":"JD","at":1798580510277}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',28,'{"t":"act","seat":1,"cards":"9D","at":1798580510281}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',29,'{"t":"act","seat":0,"cards":"bluff AS","at":1798580510288}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',30,'{"t":"act","seat":1,"cards":"challenge","at":1798580510293}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',31,'{"t":"act","seat":1,"cards":"KH","at":1798580510297}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',32,'{"t":"act","seat":0,"cards":"2S","at":1798580510304}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',33,'{"t":"act","seat":1,"cards":"2H","at":1798580510313}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',34,'{"t":"act","seat":0,"cards":"8H","at":1798580510320}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',35,'{"t":"act","seat":1,"cards":"bluff 7D","at":1798580510329}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',36,'{"t":"act","seat":0,"cards":"believe","at":1798580510336}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',37,'{"t":"act","seat":0,"cards":"QH","at":1798580510347}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',38,'{"t":"act","seat":1,"cards":"bluff JS","at":1798580510353}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',39,'{"t":"act","seat":0,"cards":"believe","at":1798580510357}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',40,'{"t":"act","seat":0,"cards":"AH","at":1798580510365}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',41,'{"t":"act","seat":1,"cards":"bluff 4D","at":1798580510369}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',42,'{"t":"act","seat":0,"cards":"challenge","at":1798580510377}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',43,'{"t":"act","seat":0,"cards":"7C","at":1798580510381}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',44,'{"t":"act","seat":1,"cards":"3H","at":1798580510389}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',45,'{"t":"act","seat":0,"cards":"9S","at":1798580510396}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',46,'{"t":"act","seat":1,"cards":"4S","at":1798580510401}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',47,'{"t":"act","seat":0,"cards":"TD","at":1798580510409}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',48,'{"t":"act","seat":1,"cards":"6C","at":1798580510417}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',49,'{"t":"act","seat":0,"cards":"JH","at":1798580510421}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',50,'{"t":"act","seat":1,"cards":"6S","at":1798580510425}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',51,'{"t":"act","seat":0,"cards":"bluff 3D","at":1798580510429}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',52,'{"t":"act","seat":1,"cards":"believe","at":1798580510433}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',53,'{"t":"act","seat":1,"cards":"9H","at":1798580510440}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',54,'{"t":"act","seat":0,"cards":"bluff 5D","at":1798580510445}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',55,'{"t":"act","seat":1,"cards":"believe","at":1798580510449}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',56,'{"t":"act","seat":1,"cards":"QC","at":1798580510453}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',57,'{"t":"act","seat":0,"cards":"bluff 6H","at":1798580510457}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',58,'{"t":"act","seat":1,"cards":"challenge","at":1798580510461}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',59,'{"t":"act","seat":1,"cards":"KS","at":1798580510465}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',60,'{"t":"act","seat":0,"cards":"4C","at":1798580510469}');
INSERT INTO "log" VALUES('3zrhVRB29Cim',61,'{"t":"act","seat":1,"cards":"AD","at":1798580510480}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',0,'{"t":"open","v":1,"at":1798165257610,"game":"hearts","rules":{"target":1,"dealer":3,"passing":["left","right","across","none"],"queen_breaks_hearts":false,"jack_of_diamonds":false,"moon":"add"},"revision":1,"seats":[{"player":"ui9ex6L2mkvS"},{"level":"easy"},{"level":"normal"},{"level":"random"}],"host":"ui9ex6L2mkvS","turn_seconds":20,"pace":"instant","rated":false,"listed":true,"seat_draw":true,"is_rematch":false,"secret":"ee34cb7cbc8b36afa64dc65d89477503d99bd7f5a5450043a94f3fe3fc4209c4"}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',1,'{"t":"ready","seat":0,"entropy":"x","at":1798165257619}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',2,'{"t":"sit","seat":2,"at":1798165257622}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',3,'{"t":"act","seat":1,"cards":"JC KD KH","by":"bot","at":1798165257625}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',4,'{"t":"act","seat":0,"cards":"3H 3S 4D","at":1798165257629}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',5,'{"t":"act","seat":2,"cards":"QS KS 9D","by":"bot","at":1798165257631}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',6,'{"t":"act","seat":3,"cards":"QD QC 8C","by":"bot","at":1798165257633}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',7,'{"t":"act","seat":2,"cards":"2C","by":"bot","at":1798165257634}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',8,'{"t":"act","seat":3,"cards":"5C","by":"bot","at":1798165257636}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',9,'{"t":"act","seat":0,"cards":"8C","at":1798165257638}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',10,'{"t":"act","seat":1,"cards":"3C","by":"bot","at":1798165257639}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',11,'{"t":"act","seat":0,"cards":"5D","at":1798165257641}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',12,'{"t":"act","seat":1,"cards":"2D","by":"bot","at":1798165257642}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',13,'{"t":"act","seat":2,"cards":"KD","by":"bot","at":1798165257644}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',14,'{"t":"act","seat":3,"cards":"TD","by":"bot","at":1798165257645}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',15,'{"t":"act","seat":2,"cards":"6S","by":"bot","at":1798165257647}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',16,'{"t":"act","seat":3,"cards":"KS","by":"bot","at":1798165257649}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',17,'{"t":"act","seat":0,"cards":"7S","at":1798165257650}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',18,'{"t":"act","seat":1,"cards":"3S","by":"bot","at":1798165257652}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',19,'{"t":"act","seat":3,"cards":"JD","by":"bot","at":1798165257653}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',20,'{"t":"act","seat":0,"cards":"7D","at":1798165257655}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',21,'{"t":"act","seat":1,"cards":"3D","by":"bot","at":1798165257656}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',22,'{"t":"act","seat":2,"cards":"TH","by":"bot","at":1798165257658}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',23,'{"t":"act","seat":3,"cards":"AD","by":"bot","at":1798165257659}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',24,'{"t":"act","seat":0,"cards":"QD","at":1798165257661}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',25,'{"t":"act","seat":1,"cards":"4D","by":"bot","at":1798165257662}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',26,'{"t":"act","seat":2,"cards":"KH","by":"bot","at":1798165257664}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',27,'{"t":"act","seat":3,"cards":"6D","by":"bot","at":1798165257666}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',28,'{"t":"act","seat":0,"cards":"7H","at":1798165257668}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',29,'{"t":"act","seat":1,"cards":"8D","by":"bot","at":1798165257669}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',30,'{"t":"act","seat":2,"cards":"JH","by":"bot","at":1798165257670}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',31,'{"t":"act","seat":1,"cards":"3H","by":"bot","at":1798165257672}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',32,'{"t":"act","seat":2,"cards":"5H","by":"bot","at":1798165257673}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',33,'{"t":"act","seat":3,"cards":"QH","by":"bot","at":1798165257675}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',34,'{"t":"act","seat":0,"cards":"8H","at":1798165257676}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',35,'{"t":"act","seat":3,"cards":"2H","by":"bot","at":1798165257678}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',36,'{"t":"act","seat":0,"cards":"9H","at":1798165257679}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',37,'{"t":"act","seat":1,"cards":"4H","by":"bot","at":1798165257681}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',38,'{"t":"act","seat":2,"cards":"6H","by":"bot","at":1798165257682}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',39,'{"t":"act","seat":0,"cards":"8S","at":1798165257683}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',40,'{"t":"act","seat":1,"cards":"4S","by":"bot","at":1798165257685}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',41,'{"t":"act","seat":2,"cards":"5S","by":"bot","at":1798165257686}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',42,'{"t":"act","seat":3,"cards":"QS","by":"bot","at":1798165257687}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',43,'{"t":"act","seat":3,"cards":"TS","by":"bot","at":1798165257688}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',44,'{"t":"act","seat":0,"cards":"AS","at":1798165257690}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',45,'{"t":"act","seat":1,"cards":"9S","by":"bot","at":1798165257691}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',46,'{"t":"act","seat":2,"cards":"JC","by":"bot","at":1798165257693}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',47,'{"t":"act","seat":0,"cards":"QC","at":1798165257695}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',48,'{"t":"act","seat":1,"cards":"9C","by":"bot","at":1798165257696}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',49,'{"t":"act","seat":2,"cards":"7C","by":"bot","at":1798165257697}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',50,'{"t":"act","seat":3,"cards":"AH","by":"bot","at":1798165257702}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',51,'{"t":"act","seat":0,"cards":"KC","at":1798165257709}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',52,'{"t":"act","seat":1,"cards":"TC","by":"bot","at":1798165257715}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',53,'{"t":"act","seat":2,"cards":"6C","by":"bot","at":1798165257717}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',54,'{"t":"act","seat":3,"cards":"9D","by":"bot","at":1798165257719}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',55,'{"t":"act","seat":0,"cards":"AC","at":1798165257720}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',56,'{"t":"act","seat":1,"cards":"JS","by":"bot","at":1798165257722}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',57,'{"t":"act","seat":2,"cards":"4C","by":"bot","at":1798165257723}');
INSERT INTO "log" VALUES('8wwNRbqn6aTh',58,'{"t":"act","seat":3,"cards":"2S","by":"bot","at":1798165257724}');
INSERT INTO "log" VALUES('BrA8teLU93wu',0,'{"t":"open","v":1,"at":1798165251642,"game":"pisti","rules":{"players":2,"partners":false,"target":0,"leader":0,"jack_pisti":false,"last_card_pisti":true,"ace":1,"jack":1,"two_of_clubs":2,"ten_of_diamonds":3,"pisti":10,"most_cards":3,"mars_margin":20},"revision":0,"seats":[{"player":"5jCeYxFRVjsj"},{}],"host":"5jCeYxFRVjsj","turn_seconds":20,"pace":"instant","rated":true,"listed":true,"seat_draw":false,"is_rematch":false,"secret":"efed60807d76e24988a10cd6ce6ae5562a92d3ab749554615d088a78e71ebffe"}');
INSERT INTO "log" VALUES('BrA8teLU93wu',1,'{"t":"join","player":"XEgjCErvwYcr","seat":1,"at":1798165251688}');
INSERT INTO "log" VALUES('BrA8teLU93wu',2,'{"t":"ready","seat":0,"entropy":"şans","at":1798165251738}');
INSERT INTO "log" VALUES('BrA8teLU93wu',3,'{"t":"ready","seat":1,"entropy":"бакыт","at":1798165251750}');
INSERT INTO "log" VALUES('BrA8teLU93wu',4,'{"t":"act","seat":0,"cards":"2D","at":1798165251757}');
INSERT INTO "log" VALUES('BrA8teLU93wu',5,'{"t":"act","seat":1,"cards":"2H","at":1798165251761}');
INSERT INTO "log" VALUES('BrA8teLU93wu',6,'{"t":"act","seat":0,"cards":"8H","at":1798165251768}');
INSERT INTO "log" VALUES('BrA8teLU93wu',7,'{"t":"act","seat":1,"cards":"8D","at":1798165251772}');
INSERT INTO "log" VALUES('BrA8teLU93wu',8,'{"t":"act","seat":0,"cards":"JD","at":1798165251783}');
INSERT INTO "log" VALUES('BrA8teLU93wu',9,'{"t":"act","seat":1,"cards":"8S","at":1798165251794}');
INSERT INTO "log" VALUES('BrA8teLU93wu',10,'{"t":"act","seat":0,"cards":"KD","at":1798165251802}');
INSERT INTO "log" VALUES('BrA8teLU93wu',11,'{"t":"act","seat":1,"cards":"AS","at":1798165251819}');
INSERT INTO "log" VALUES('BrA8teLU93wu',12,'{"t":"act","seat":0,"cards":"5C","at":1798165251840}');
INSERT INTO "log" VALUES('BrA8teLU93wu',13,'{"t":"act","seat":1,"cards":"TD","at":1798165251864}');
INSERT INTO "log" VALUES('BrA8teLU93wu',14,'{"t":"points","revision":1,"values":{"ace":2},"at":1798165251916}');
INSERT INTO "log" VALUES('BrA8teLU93wu',15,'{"t":"act","seat":0,"cards":"6C","at":1798165251926}');
INSERT INTO "log" VALUES('BrA8teLU93wu',16,'{"t":"act","seat":1,"cards":"JH","at":1798165251933}');
INSERT INTO "log" VALUES('BrA8teLU93wu',17,'{"t":"act","seat":0,"cards":"6H","at":1798165251937}');
INSERT INTO "log" VALUES('BrA8teLU93wu',18,'{"t":"act","seat":1,"cards":"QC","at":1798165251943}');
INSERT INTO "log" VALUES('BrA8teLU93wu',19,'{"t":"act","seat":0,"cards":"TH","at":1798165251951}');
INSERT INTO "log" VALUES('BrA8teLU93wu',20,'{"t":"act","seat":1,"cards":"AH","at":1798165251956}');
INSERT INTO "log" VALUES('BrA8teLU93wu',21,'{"t":"act","seat":0,"cards":"3S","at":1798165251964}');
INSERT INTO "log" VALUES('BrA8teLU93wu',22,'{"t":"act","seat":1,"cards":"7D","at":1798165251969}');
INSERT INTO "log" VALUES('BrA8teLU93wu',23,'{"t":"act","seat":0,"cards":"6D","at":1798165251972}');
INSERT INTO "log" VALUES('BrA8teLU93wu',24,'{"t":"act","seat":1,"cards":"8C","at":1798165251979}');
INSERT INTO "log" VALUES('BrA8teLU93wu',25,'{"t":"act","seat":0,"cards":"9D","at":1798165251990}');
INSERT INTO "log" VALUES('BrA8teLU93wu',26,'{"t":"act","seat":1,"cards":"JS","at":1798165251996}');
INSERT INTO "log" VALUES('BrA8teLU93wu',27,'{"t":"act","seat":0,"cards":"9S","at":1798165252000}');
INSERT INTO "log" VALUES('BrA8teLU93wu',28,'{"t":"act","seat":1,"cards":"QD","at":1798165252007}');
INSERT INTO "log" VALUES('BrA8teLU93wu',29,'{"t":"act","seat":0,"cards":"3H","at":1798165252019}');
INSERT INTO "log" VALUES('BrA8teLU93wu',30,'{"t":"act","seat":1,"cards":"3C","at":1798165252027}');
INSERT INTO "log" VALUES('BrA8teLU93wu',31,'{"t":"act","seat":0,"cards":"6S","at":1798165252032}');
INSERT INTO "log" VALUES('BrA8teLU93wu',32,'{"t":"act","seat":1,"cards":"9H","at":1798165252036}');
INSERT INTO "log" VALUES('BrA8teLU93wu',33,'{"t":"act","seat":0,"cards":"7H","at":1798165252040}');
INSERT INTO "log" VALUES('BrA8teLU93wu',34,'{"t":"act","seat":1,"cards":"TS","at":1798165252048}');
INSERT INTO "log" VALUES('BrA8teLU93wu',35,'{"t":"act","seat":0,"cards":"KS","at":1798165252054}');
INSERT INTO "log" VALUES('BrA8teLU93wu',36,'{"t":"act","seat":1,"cards":"KH","at":1798165252061}');
INSERT INTO "log" VALUES('BrA8teLU93wu',37,'{"t":"act","seat":0,"cards":"4H","at":1798165252071}');
INSERT INTO "log" VALUES('BrA8teLU93wu',38,'{"t":"act","seat":1,"cards":"2C","at":1798165252082}');
INSERT INTO "log" VALUES('BrA8teLU93wu',39,'{"t":"act","seat":0,"cards":"TC","at":1798165252088}');
INSERT INTO "log" VALUES('BrA8teLU93wu',40,'{"t":"act","seat":1,"cards":"3D","at":1798165252099}');
INSERT INTO "log" VALUES('BrA8teLU93wu',41,'{"t":"act","seat":0,"cards":"JC","at":1798165252110}');
INSERT INTO "log" VALUES('BrA8teLU93wu',42,'{"t":"act","seat":1,"cards":"AC","at":1798165252123}');
INSERT INTO "log" VALUES('BrA8teLU93wu',43,'{"t":"act","seat":0,"cards":"QH","at":1798165252143}');
INSERT INTO "log" VALUES('BrA8teLU93wu',44,'{"t":"act","seat":1,"cards":"AD","at":1798165252158}');
INSERT INTO "log" VALUES('BrA8teLU93wu',45,'{"t":"act","seat":0,"cards":"2S","at":1798165252167}');
INSERT INTO "log" VALUES('BrA8teLU93wu',46,'{"t":"act","seat":1,"cards":"4C","at":1798165252184}');
INSERT INTO "log" VALUES('BrA8teLU93wu',47,'{"t":"act","seat":0,"cards":"4S","at":1798165252195}');
INSERT INTO "log" VALUES('BrA8teLU93wu',48,'{"t":"act","seat":1,"cards":"4D","at":1798165252209}');
INSERT INTO "log" VALUES('BrA8teLU93wu',49,'{"t":"act","seat":0,"cards":"5S","at":1798165252219}');
INSERT INTO "log" VALUES('BrA8teLU93wu',50,'{"t":"act","seat":1,"cards":"5D","at":1798165252228}');
INSERT INTO "log" VALUES('BrA8teLU93wu',51,'{"t":"act","seat":0,"cards":"7S","at":1798165252240}');
INSERT INTO "log" VALUES('BrA8teLU93wu',52,'{"t":"act","seat":1,"cards":"QS","at":1798165252250}');
INSERT INTO "log" VALUES('NmYMYEw5mgCw',0,'{"t":"open","v":1,"at":1798165257740,"game":"pisti","rules":{"players":4,"partners":true,"target":151,"leader":0,"jack_pisti":false,"last_card_pisti":true,"ace":2,"jack":1,"two_of_clubs":2,"ten_of_diamonds":3,"pisti":10,"most_cards":3,"mars_margin":20},"revision":1,"seats":[{"player":"5jCeYxFRVjsj"},{},{"level":"easy"},{"level":"normal"}],"host":"5jCeYxFRVjsj","turn_seconds":0,"pace":"instant","rated":false,"listed":false,"seat_draw":false,"is_rematch":false,"secret":"cda955f4b64b597f1f503c9fa263d7ee4cdb9e05af19fb7eb9d1d5d46d3c7d64"}');
INSERT INTO "log" VALUES('NmYMYEw5mgCw',1,'{"t":"join","player":"ui9ex6L2mkvS","seat":1,"at":1798165257751}');
INSERT INTO "log" VALUES('NmYMYEw5mgCw',2,'{"t":"ready","seat":0,"at":1798165257762}');
INSERT INTO "log" VALUES('NmYMYEw5mgCw',3,'{"t":"ready","seat":1,"at":1798165257766}');
INSERT INTO "log" VALUES('NmYMYEw5mgCw',4,'{"t":"act","seat":0,"cards":"5C","at":1798165257770}');
INSERT INTO "log" VALUES('NmYMYEw5mgCw',5,'{"t":"act","seat":1,"cards":"2H","at":1798165257771}');
INSERT INTO "log" VALUES('NmYMYEw5mgCw',6,'{"t":"act","seat":2,"cards":"KH","by":"bot","at":1798165257774}');
INSERT INTO "log" VALUES('NmYMYEw5mgCw',7,'{"t":"act","seat":3,"cards":"JD","by":"bot","at":1798165257775}');
INSERT INTO "log" VALUES('NmYMYEw5mgCw',8,'{"t":"act","seat":0,"cards":"8C","at":1798165257777}');
INSERT INTO "log" VALUES('NmYMYEw5mgCw',9,'{"t":"act","seat":1,"cards":"4C","at":1798165257778}');
INSERT INTO "log" VALUES('NmYMYEw5mgCw',10,'{"t":"act","seat":2,"cards":"4S","by":"bot","at":1798165257783}');
INSERT INTO "log" VALUES('NmYMYEw5mgCw',11,'{"t":"act","seat":3,"cards":"9H","by":"bot","at":1798165257787}');
INSERT INTO "log" VALUES('NmYMYEw5mgCw',12,'{"t":"act","seat":0,"cards":"TC","at":1798165257789}');
CREATE TABLE opponents (
	player_id TEXT NOT NULL, 
	pool TEXT NOT NULL, 
	opponent_id TEXT NOT NULL, 
	matches INTEGER NOT NULL, 
	forfeited_at BIGINT, 
	CONSTRAINT opponents_pk PRIMARY KEY (player_id, opponent_id, pool), 
	CONSTRAINT opponents_player_id_fk FOREIGN KEY(player_id) REFERENCES players (id)
)
 WITHOUT ROWID

;
INSERT INTO "opponents" VALUES('5jCeYxFRVjsj','pisti','XEgjCErvwYcr',1,NULL);
INSERT INTO "opponents" VALUES('XEgjCErvwYcr','pisti','5jCeYxFRVjsj',1,NULL);
CREATE TABLE own_puzzles (
	id TEXT NOT NULL, 
	player_id TEXT NOT NULL, 
	game TEXT NOT NULL, 
	theme TEXT NOT NULL, 
	due_at BIGINT NOT NULL, 
	puzzle JSON NOT NULL, 
	CONSTRAINT own_puzzles_pk PRIMARY KEY (id), 
	CONSTRAINT own_puzzles_player_id_fk FOREIGN KEY(player_id) REFERENCES players (id)
);
CREATE TABLE players (
	id TEXT NOT NULL, 
	name TEXT, 
	name_key TEXT, 
	look_key TEXT, 
	password_hash TEXT, 
	guest BOOLEAN NOT NULL, 
	admin BOOLEAN NOT NULL, 
	muted BOOLEAN NOT NULL, 
	banned BOOLEAN NOT NULL, 
	created_at BIGINT NOT NULL, 
	changed_at BIGINT, moderator BOOLEAN DEFAULT 0 NOT NULL, muted_until BIGINT, banned_until BIGINT, mute_reason TEXT, ban_reason TEXT, former_name TEXT, former_key TEXT, recovery_hash TEXT, owner_id TEXT, 
	CONSTRAINT players_pk PRIMARY KEY (id)
);
INSERT INTO "players" VALUES('zZDiSxmEYriV','Keeper','keeper','Keeper','$argon2id$v=19$m=19456,t=2,p=1$GuU/quTb5HH6igKtOoCYPQ$xWfXjH615BgowF75icCqBDOhmaHXUHnHS6NvYTUVKjM',0,1,0,0,1798165250773,1798165250795,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES('5jCeYxFRVjsj','İpek','ipek','l̇pek','$argon2id$v=19$m=19456,t=2,p=1$S0vErZWFbEUu4c/l6DiNGg$9wx4ef/GB0c2jcqGB2RuH88Ve77wXY3FRs5BAHoW9So',0,0,0,0,1798165251524,1798165257603,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES('XEgjCErvwYcr','Өмүр','өmүp','Өмүp','$argon2id$v=19$m=19456,t=2,p=1$pIFkCprKuYpm8X/QDSII7w$NAZ82w2kZwOKkNesVPR0HW4fp2CxHMq+1P9tNvmzxUs',0,0,0,0,1798165251611,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES('ui9ex6L2mkvS','Konuk','konuk','Konuk',NULL,1,0,0,0,1798165251625,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "players" VALUES('HGh7VUU7zWWa','Айгүл','aйгүл','Aйгүл','$argon2id$v=19$m=19456,t=2,p=1$7haGSuwe/TBKkUwSruyF0g$CEp6q61ubBzGzfCCk0uyA3lxOXM99Smbl9qsYyXstds',0,0,0,0,1798580509857,1798580509860,0,NULL,NULL,NULL,NULL,NULL,NULL,'9ac7618fbc7e51e2632baf80c821965d14224f07cb8e16457389fd6c160de37c',NULL);
INSERT INTO "players" VALUES('T3vuYBzUaj4t','Çağla','çağla','Çağla','$argon2id$v=19$m=19456,t=2,p=1$y7RvsaboZUzIp0zHjxbfUA$PD7eu0p9QVX2yAAUt1lEFzBNO4XXhcqp7+uB/H4Qk9M',0,0,0,0,1798580509983,1798580509984,0,NULL,NULL,NULL,NULL,NULL,NULL,'4b4e7b7224410d926b7ad738bbd9d5647d6712475f5035331aee6a1eb0b804e0',NULL);
INSERT INTO "players" VALUES('t8amh4NzyQTx','Тулпар','tyлпap','Tyлпap',NULL,0,0,0,0,1798580510561,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'HGh7VUU7zWWa');
CREATE TABLE presence (
	table_id TEXT NOT NULL, 
	server_id TEXT NOT NULL, 
	players JSON NOT NULL, 
	spectators INTEGER NOT NULL, 
	CONSTRAINT presence_pk PRIMARY KEY (table_id, server_id)
);
CREATE TABLE progress (
	player_id TEXT NOT NULL, 
	table_id TEXT NOT NULL, 
	seat INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	preset TEXT NOT NULL, 
	finished_at BIGINT NOT NULL, 
	due_at BIGINT, 
	losses JSON, 
	themes JSON, 
	CONSTRAINT progress_pk PRIMARY KEY (player_id, table_id), 
	CONSTRAINT progress_player_id_fk FOREIGN KEY(player_id) REFERENCES players (id)
);
CREATE TABLE ratings (
	player_id TEXT NOT NULL, 
	pool TEXT NOT NULL, 
	mu DOUBLE NOT NULL, 
	sigma DOUBLE NOT NULL, 
	matches INTEGER NOT NULL, provisional BOOLEAN DEFAULT 1 NOT NULL, 
	CONSTRAINT ratings_pk PRIMARY KEY (player_id, pool), 
	CONSTRAINT ratings_player_id_fk FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "ratings" VALUES('5jCeYxFRVjsj','pisti',2.23646105068595026912e+01,8.06590141354368,1,1);
INSERT INTO "ratings" VALUES('XEgjCErvwYcr','pisti',2.76353894931404973087e+01,8.06590141354368,1,1);
CREATE TABLE reports (
	id INTEGER NOT NULL, 
	at BIGINT NOT NULL, 
	reporter_id TEXT NOT NULL, 
	player_id TEXT NOT NULL, 
	table_id TEXT, 
	reason TEXT NOT NULL, 
	chat JSON NOT NULL, 
	resolved BOOLEAN NOT NULL, 
	CONSTRAINT reports_pk PRIMARY KEY (id), 
	CONSTRAINT reports_player_id_fk FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT reports_reporter_id_fk FOREIGN KEY(reporter_id) REFERENCES players (id)
);
INSERT INTO "reports" VALUES(1,1798165257591,'XEgjCErvwYcr','5jCeYxFRVjsj','BrA8teLU93wu','A sample','["Merhaba"]',0);
CREATE TABLE reviews (
	table_id TEXT NOT NULL, 
	seat INTEGER NOT NULL, 
	server_id TEXT NOT NULL, 
	done INTEGER NOT NULL, 
	total INTEGER NOT NULL, 
	review JSON, 
	CONSTRAINT reviews_pk PRIMARY KEY (table_id, seat), 
	CONSTRAINT reviews_table_id_fk FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "reviews" VALUES('BrA8teLU93wu',0,'LMAkNPv4zNMa',18,18,'{"choices":[{"frame":0,"hand_number":1,"played":["2D"],"best":["JD"],"loss":1.46,"error":0.19,"mistake":true,"options":[{"cards":["JD"],"points":2.9,"error":0.0},{"cards":["8H"],"points":1.47,"error":0.19},{"cards":["2D"],"points":1.43,"error":0.19},{"cards":["KD"],"points":1.42,"error":0.19}],"reason":{"code":"missed_capture","card":"JD","played":"2D"}},{"frame":2,"hand_number":1,"played":["8H"],"best":["8H"],"loss":0.0,"error":0.0,"mistake":false,"options":[{"cards":["8H"],"points":-0.29,"error":0.0},{"cards":["KD"],"points":-0.29,"error":0.15},{"cards":["JD"],"points":-1.45,"error":0.15}],"reason":null},{"frame":4,"hand_number":1,"played":["JD"],"best":["KD"],"loss":1.7,"error":0.15,"mistake":true,"options":[{"cards":["KD"],"points":-9.67,"error":0.0},{"cards":["JD"],"points":-11.37,"error":0.15}],"reason":{"code":"jack_dropped","card":"KD","played":"JD"}},{"frame":8,"hand_number":1,"played":["5C"],"best":["6C"],"loss":0.71,"error":0.17,"mistake":true,"options":[{"cards":["6C"],"points":-12.73,"error":0.0},{"cards":["6H"],"points":-12.73,"error":0.0},{"cards":["5C"],"points":-13.44,"error":0.17},{"cards":["TH"],"points":-13.77,"error":0.18}],"reason":null},{"frame":11,"hand_number":1,"played":["6C"],"best":["TH"],"loss":5.39,"error":0.17,"mistake":true,"options":[{"cards":["TH"],"points":-4.29,"error":0.0},{"cards":["6C"],"points":-9.68,"error":0.17},{"cards":["6H"],"points":-9.68,"error":0.17}],"reason":{"code":"missed_capture","card":"TH","played":"6C"}},{"frame":13,"hand_number":1,"played":["6H"],"best":["6H"],"loss":0.0,"error":0.0,"mistake":false,"options":[{"cards":["6H"],"points":-19.54,"error":0.0},{"cards":["TH"],"points":-20.63,"error":0.17}],"reason":null},{"frame":17,"hand_number":1,"played":["3S"],"best":["9D"],"loss":0.71,"error":0.19,"mistake":true,"options":[{"cards":["9D"],"points":-20.45,"error":0.0},{"cards":["9S"],"points":-20.45,"error":0.0},{"cards":["6D"],"points":-20.78,"error":0.18},{"cards":["3S"],"points":-21.16,"error":0.19}],"reason":{"code":"fewer_out","card":"9D","played":"3S","card_out":2,"played_out":3}},{"frame":19,"hand_number":1,"played":["6D"],"best":["9D"],"loss":0.16,"error":0.17,"mistake":false,"options":[{"cards":["9D"],"points":-19.14,"error":0.0},{"cards":["9S"],"points":-19.14,"error":0.0},{"cards":["6D"],"points":-19.3,"error":0.17}],"reason":null},{"frame":21,"hand_number":1,"played":["9D"],"best":["9D"],"loss":0.0,"error":0.0,"mistake":false,"options":[{"cards":["9D"],"points":-18.94,"error":0.0},{"cards":["9S"],"points":-18.94,"error":0.0}],"reason":null},{"frame":25,"hand_number":1,"played":["3H"],"best":["3H"],"loss":0.0,"error":0.0,"mistake":false,"options":[{"cards":["3H"],"points":-23.31,"error":0.0},{"cards":["6S"],"points":-23.37,"error":0.18},{"cards":["7H"],"points":-23.37,"error":0.18},{"cards":["KS"],"points":-23.39,"error":0.18}],"reason":null},{"frame":27,"hand_number":1,"played":["6S"],"best":["6S"],"loss":0.0,"error":0.0,"mistake":false,"options":[{"cards":["6S"],"points":-23.69,"error":0.0},{"cards":["7H"],"points":-25.54,"error":0.17},{"cards":["KS"],"points":-25.54,"error":0.17}],"reason":null},{"frame":29,"hand_number":1,"played":["7H"],"best":["7H"],"loss":0.0,"error":0.0,"mistake":false,"options":[{"cards":["7H"],"points":-23.84,"error":0.0},{"cards":["KS"],"points":-23.84,"error":0.17}],"reason":null},{"frame":33,"hand_number":1,"played":["4H"],"best":["TC"],"loss":3.71,"error":0.2,"mistake":true,"options":[{"cards":["TC"],"points":-19.29,"error":0.0},{"cards":["QH"],"points":-20.46,"error":0.19},{"cards":["4H"],"points":-23.0,"error":0.2},{"cards":["JC"],"points":-23.64,"error":0.19}],"reason":{"code":"rank_gone","card":"TC","played":"4H"}},{"frame":35,"hand_number":1,"played":["TC"],"best":["QH"],"loss":0.42,"error":0.17,"mistake":false,"options":[{"cards":["QH"],"points":-16.69,"error":0.0},{"cards":["TC"],"points":-17.12,"error":0.17},{"cards":["JC"],"points":-18.61,"error":0.17}],"reason":null},{"frame":37,"hand_number":1,"played":["JC"],"best":["QH"],"loss":1.81,"error":0.17,"mistake":true,"options":[{"cards":["QH"],"points":-17.43,"error":0.0},{"cards":["JC"],"points":-19.25,"error":0.17}],"reason":null},{"frame":41,"hand_number":1,"played":["2S"],"best":["2S"],"loss":0.0,"error":0.0,"mistake":false,"options":[{"cards":["2S"],"points":-16.23,"error":0.0},{"cards":["5S"],"points":-17.98,"error":0.17},{"cards":["7S"],"points":-17.98,"error":0.17},{"cards":["4S"],"points":-19.3,"error":0.17}],"reason":null},{"frame":43,"hand_number":1,"played":["4S"],"best":["4S"],"loss":0.0,"error":0.0,"mistake":false,"options":[{"cards":["4S"],"points":-12.89,"error":0.0},{"cards":["5S"],"points":-19.54,"error":0.17},{"cards":["7S"],"points":-19.54,"error":0.17}],"reason":null},{"frame":45,"hand_number":1,"played":["5S"],"best":["5S"],"loss":0.0,"error":0.0,"mistake":false,"options":[{"cards":["5S"],"points":-17.3,"error":0.0},{"cards":["7S"],"points":-17.3,"error":0.17}],"reason":null}],"total_loss":16.07,"mistakes":7,"worst":[{"frame":11,"hand_number":1,"played":["6C"],"best":["TH"],"loss":5.39,"error":0.17,"mistake":true,"options":[{"cards":["TH"],"points":-4.29,"error":0.0},{"cards":["6C"],"points":-9.68,"error":0.17},{"cards":["6H"],"points":-9.68,"error":0.17}],"reason":{"code":"missed_capture","card":"TH","played":"6C"}},{"frame":33,"hand_number":1,"played":["4H"],"best":["TC"],"loss":3.71,"error":0.2,"mistake":true,"options":[{"cards":["TC"],"points":-19.29,"error":0.0},{"cards":["QH"],"points":-20.46,"error":0.19},{"cards":["4H"],"points":-23.0,"error":0.2},{"cards":["JC"],"points":-23.64,"error":0.19}],"reason":{"code":"rank_gone","card":"TC","played":"4H"}},{"frame":37,"hand_number":1,"played":["JC"],"best":["QH"],"loss":1.81,"error":0.17,"mistake":true,"options":[{"cards":["QH"],"points":-17.43,"error":0.0},{"cards":["JC"],"points":-19.25,"error":0.17}],"reason":null},{"frame":4,"hand_number":1,"played":["JD"],"best":["KD"],"loss":1.7,"error":0.15,"mistake":true,"options":[{"cards":["KD"],"points":-9.67,"error":0.0},{"cards":["JD"],"points":-11.37,"error":0.15}],"reason":{"code":"jack_dropped","card":"KD","played":"JD"}},{"frame":0,"hand_number":1,"played":["2D"],"best":["JD"],"loss":1.46,"error":0.19,"mistake":true,"options":[{"cards":["JD"],"points":2.9,"error":0.0},{"cards":["8H"],"points":1.47,"error":0.19},{"cards":["2D"],"points":1.43,"error":0.19},{"cards":["KD"],"points":1.42,"error":0.19}],"reason":{"code":"missed_capture","card":"JD","played":"2D"}}]}');
CREATE TABLE room (
	id INTEGER NOT NULL, 
	settings JSON NOT NULL, 
	revision INTEGER NOT NULL, 
	beat_at BIGINT NOT NULL, 
	clocks_from BIGINT NOT NULL, "key" TEXT, 
	CONSTRAINT room_pk PRIMARY KEY (id)
);
INSERT INTO "room" VALUES(1,'{"pisti":{"ace":2,"jack":1,"two_of_clubs":2,"ten_of_diamonds":3,"pisti":10,"most_cards":3,"mars_margin":20},"mars_weight":2,"turn_seconds":20,"solo_turn_seconds":120,"room_name":"Deste","allow_guests":true,"allow_signups":true}',1,1798580510558,1798580509493,'11fb6ac2');
CREATE TABLE seats (
	table_id TEXT NOT NULL, 
	seat INTEGER NOT NULL, 
	player_id TEXT NOT NULL, 
	finished_at BIGINT, 
	pool TEXT, 
	rating INTEGER, 
	CONSTRAINT seats_pk PRIMARY KEY (table_id, seat), 
	CONSTRAINT seats_player_id_fk FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT seats_table_id_fk FOREIGN KEY(table_id) REFERENCES tables (id)
);
INSERT INTO "seats" VALUES('BrA8teLU93wu',0,'5jCeYxFRVjsj',1798165252250,'pisti',1395);
INSERT INTO "seats" VALUES('BrA8teLU93wu',1,'XEgjCErvwYcr',1798165252250,'pisti',1605);
INSERT INTO "seats" VALUES('8wwNRbqn6aTh',0,'ui9ex6L2mkvS',1798165257724,NULL,NULL);
INSERT INTO "seats" VALUES('NmYMYEw5mgCw',0,'5jCeYxFRVjsj',NULL,NULL,NULL);
INSERT INTO "seats" VALUES('NmYMYEw5mgCw',1,'ui9ex6L2mkvS',NULL,NULL,NULL);
INSERT INTO "seats" VALUES('3zrhVRB29Cim',0,'T3vuYBzUaj4t',1798580510480,NULL,NULL);
INSERT INTO "seats" VALUES('3zrhVRB29Cim',1,'HGh7VUU7zWWa',1798580510480,NULL,NULL);
CREATE TABLE seeks (
	player_id TEXT NOT NULL, 
	pool TEXT NOT NULL, 
	rated BOOLEAN NOT NULL, 
	rating INTEGER NOT NULL, 
	since BIGINT NOT NULL, 
	seen_at BIGINT NOT NULL, 
	table_id TEXT, 
	CONSTRAINT seeks_pk PRIMARY KEY (player_id), 
	CONSTRAINT seeks_player_id_fk FOREIGN KEY(player_id) REFERENCES players (id)
);
CREATE TABLE servers (
	id TEXT NOT NULL, 
	beat_at BIGINT NOT NULL, 
	CONSTRAINT servers_pk PRIMARY KEY (id)
);
INSERT INTO "servers" VALUES('yvHQN3g6fUVp',1798580508278);
CREATE TABLE sessions (
	token_hash TEXT NOT NULL, 
	player_id TEXT NOT NULL, 
	created_at BIGINT NOT NULL, device TEXT, 
	CONSTRAINT sessions_pk PRIMARY KEY (token_hash), 
	CONSTRAINT sessions_player_id_fk FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "sessions" VALUES('fc126564934b56f0f34827d2ca44adbdc322c1eb9a8767462d6b0b82e525b479','HGh7VUU7zWWa',1798580509859,NULL);
INSERT INTO "sessions" VALUES('10d14f4ed8392d981aaaa8c5bf0abe13975a58d889e3dfe4ae0e7cd9cc17a0db','T3vuYBzUaj4t',1798580509984,NULL);
INSERT INTO "sessions" VALUES('70f7e859ffd44966bfbb3a1581297823a44088399c6d3bc82e95bf0890b18e20','t8amh4NzyQTx',1798580510570,NULL);
CREATE TABLE snapshots (
	table_id TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	version TEXT NOT NULL, 
	state TEXT NOT NULL, 
	CONSTRAINT snapshots_pk PRIMARY KEY (table_id)
);
INSERT INTO "snapshots" VALUES('NmYMYEw5mgCw',12,'1a0a62bbe936','pisti[["NmYMYEw5mgCw",null,0,"instant",false,false,false,"zalV9LZLWX8fUDyfomPX7kzbngWvGft+udHV1G08fWQ=",1798165257740,false],["playing",null,[["5jCeYxFRVjsj",null,true,0,false,false,0],["ui9ex6L2mkvS",null,true,0,false,false,0],[null,"easy",false,0,false,false,0],[null,"normal",false,0,false,false,0]],"5jCeYxFRVjsj",{},1,["zalV9LZLWX8fUDyfomPX7kzbngWvGft+udHV1G08fWQ=",[]],null,null,null],12,1798165257789,1798165257789,[[4,true,151,0,false,true,2,1,2,3,10,3,20],[[0,0,0,0],[{},{},{},{}],[],1],[[[16779520,0,0],[637854720069636,0,0],[16779520,0,0],[637854720069636,0,0]],2,[0,3,0,3],[3,8,3,8],[0,0,0,0],[0,3,0,3]],[1],[274877906944,1099511628800,96,532480],["5H","5S","6C","KC","JS","3C","KS","AC","2D","TH","KD","AS","TS","7H","3S","8S","JC","7S","7C","QD","9C","4D","6H","QS","8D","2C","TD","AH","7D","9S","2S","8H"],["9H","TC"],[[null,"9D"],[0,"5C"],[1,"2H"],[2,"KH"],[3,"JD"],[0,"8C"],[1,"4C"],[2,"4S"],[3,"9H"],[0,"TC"]],[0,"TC"]],[3,2,2,2],[0,0,0,0]]');
CREATE TABLE stats (
	player_id TEXT NOT NULL, 
	game TEXT NOT NULL, 
	name TEXT NOT NULL, 
	total BIGINT NOT NULL, 
	CONSTRAINT stats_pk PRIMARY KEY (player_id, game, name), 
	CONSTRAINT stats_player_id_fk FOREIGN KEY(player_id) REFERENCES players (id)
)
 WITHOUT ROWID

;
INSERT INTO "stats" VALUES('5jCeYxFRVjsj','pisti','cards',24);
INSERT INTO "stats" VALUES('5jCeYxFRVjsj','pisti','jacks',2);
INSERT INTO "stats" VALUES('5jCeYxFRVjsj','pisti','matches',1);
INSERT INTO "stats" VALUES('HGh7VUU7zWWa','pisti','aces',2);
INSERT INTO "stats" VALUES('HGh7VUU7zWWa','pisti','cards',24);
INSERT INTO "stats" VALUES('HGh7VUU7zWWa','pisti','jacks',1);
INSERT INTO "stats" VALUES('HGh7VUU7zWWa','pisti','matches',1);
INSERT INTO "stats" VALUES('HGh7VUU7zWWa','pisti','pistis',2);
INSERT INTO "stats" VALUES('T3vuYBzUaj4t','pisti','aces',2);
INSERT INTO "stats" VALUES('T3vuYBzUaj4t','pisti','cards',24);
INSERT INTO "stats" VALUES('T3vuYBzUaj4t','pisti','jacks',3);
INSERT INTO "stats" VALUES('T3vuYBzUaj4t','pisti','matches',1);
INSERT INTO "stats" VALUES('T3vuYBzUaj4t','pisti','pistis',4);
INSERT INTO "stats" VALUES('T3vuYBzUaj4t','pisti','wins',1);
INSERT INTO "stats" VALUES('XEgjCErvwYcr','pisti','aces',4);
INSERT INTO "stats" VALUES('XEgjCErvwYcr','pisti','cards',24);
INSERT INTO "stats" VALUES('XEgjCErvwYcr','pisti','jacks',2);
INSERT INTO "stats" VALUES('XEgjCErvwYcr','pisti','matches',1);
INSERT INTO "stats" VALUES('XEgjCErvwYcr','pisti','pistis',1);
INSERT INTO "stats" VALUES('XEgjCErvwYcr','pisti','wins',1);
INSERT INTO "stats" VALUES('ui9ex6L2mkvS','hearts','aces',2);
INSERT INTO "stats" VALUES('ui9ex6L2mkvS','hearts','cards',13);
INSERT INTO "stats" VALUES('ui9ex6L2mkvS','hearts','matches',1);
CREATE TABLE tables (
	id TEXT NOT NULL, 
	game TEXT NOT NULL, 
	status TEXT NOT NULL, 
	listed BOOLEAN NOT NULL, 
	summary JSON NOT NULL, 
	created_at BIGINT NOT NULL, 
	active_at BIGINT NOT NULL, 
	keeper TEXT, 
	outcome JSON, 
	CONSTRAINT tables_pk PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES('BrA8teLU93wu','pisti','over',1,'{"rules":{"players":2,"partners":false,"target":0,"leader":0,"jack_pisti":false,"last_card_pisti":true,"ace":2,"jack":1,"two_of_clubs":2,"ten_of_diamonds":3,"pisti":10,"most_cards":3,"mars_margin":20},"pool":"pisti","rated":true,"turn_seconds":20,"pace":"instant","seats":[{"kind":"person","id":"5jCeYxFRVjsj","left":false},{"kind":"person","id":"XEgjCErvwYcr","left":false}]}',1798165251642,9000000000000,NULL,'{"scores":[7,23],"winners":[1],"mars":false,"places":[2,1],"forfeits":[],"mars_weight":null,"ratings":[{"before":1500,"after":1395},{"before":1500,"after":1605}],"finished_at":1798165252250}');
INSERT INTO "tables" VALUES('8wwNRbqn6aTh','hearts','over',1,'{"rules":{"target":1,"dealer":3,"passing":["left","right","across","none"],"queen_breaks_hearts":false,"jack_of_diamonds":false,"moon":"add"},"pool":null,"rated":false,"turn_seconds":20,"pace":"instant","seats":[{"kind":"person","id":"ui9ex6L2mkvS","left":false},{"kind":"bot","level":"easy","replaced":false},{"kind":"bot","level":"normal","replaced":false},{"kind":"bot","level":"random","replaced":false}]}',1798165257610,9000000000000,NULL,'{"scores":[5,2,0,19],"winners":[2],"mars":false,"places":[3,2,1,4],"forfeits":[],"mars_weight":null,"ratings":null,"finished_at":1798165257724}');
INSERT INTO "tables" VALUES('NmYMYEw5mgCw','pisti','playing',0,'{"rules":{"players":4,"partners":true,"target":151,"leader":0,"jack_pisti":false,"last_card_pisti":true,"ace":2,"jack":1,"two_of_clubs":2,"ten_of_diamonds":3,"pisti":10,"most_cards":3,"mars_margin":20},"pool":"pisti_partners","rated":false,"turn_seconds":0,"pace":"instant","seats":[{"kind":"person","id":"5jCeYxFRVjsj","left":false},{"kind":"person","id":"ui9ex6L2mkvS","left":false},{"kind":"bot","level":"easy","replaced":false},{"kind":"bot","level":"normal","replaced":false}]}',1798165257740,9000000000000,NULL,NULL);
INSERT INTO "tables" VALUES('3zrhVRB29Cim','pisti','over',0,'{"rules":{"players":2,"partners":false,"target":0,"leader":0,"jack_pisti":false,"last_card_pisti":true,"ace":2,"jack":1,"two_of_clubs":2,"ten_of_diamonds":3,"pisti":10,"most_cards":3,"mars_margin":20,"hands":1,"bluff":true},"pool":null,"rated":false,"turn_seconds":300,"pace":"instant","owner":"meK3xeNWFjua","seats":[{"kind":"person","id":"T3vuYBzUaj4t","left":false,"program":false},{"kind":"person","id":"HGh7VUU7zWWa","left":false,"program":false}]}',1798580510097,1798580510480,NULL,'{"scores":[97,83],"winners":[0],"mars":false,"places":[1,2],"forfeits":[],"mars_weight":null,"ratings":null,"finished_at":1798580510480}');
CREATE TABLE visits (
	player_id TEXT NOT NULL, 
	seen_at BIGINT NOT NULL, 
	hidden BOOLEAN NOT NULL, 
	CONSTRAINT visits_pk PRIMARY KEY (player_id), 
	CONSTRAINT visits_player_id_fk FOREIGN KEY(player_id) REFERENCES players (id)
);
CREATE UNIQUE INDEX accounts_by_look ON players (look_key) WHERE guest = 0;
CREATE UNIQUE INDEX accounts_by_name ON players (name_key) WHERE guest = 0;
CREATE INDEX players_by_change ON players (changed_at);
CREATE INDEX players_by_look ON players (look_key);
CREATE INDEX players_by_name ON players (name_key);
CREATE INDEX players_by_role ON players (admin);
CREATE INDEX presence_by_server ON presence (server_id);
CREATE INDEX tables_by_status ON tables (listed, status, created_at, id);
CREATE INDEX chat_by_age ON chat (at);
CREATE INDEX chat_by_player ON chat (player_id);
CREATE INDEX chat_by_table ON chat (table_id, id);
CREATE INDEX seats_by_player ON seats (player_id, finished_at, table_id);
CREATE INDEX sessions_by_player ON sessions (player_id);
CREATE INDEX tables_by_keeper ON tables (keeper) WHERE keeper IS NOT NULL;
CREATE INDEX seats_by_pool ON seats (player_id, pool, finished_at) WHERE pool IS NOT NULL;
CREATE UNIQUE INDEX events_by_day ON events (game, day);
CREATE INDEX events_by_status ON events (listed, status, created_at, id);
CREATE INDEX events_by_end ON events (status, ends_at);
CREATE INDEX events_by_organiser ON events (organiser_id);
CREATE INDEX entrants_by_player ON entrants (player_id, entered_at);
CREATE INDEX event_tables_by_round ON event_tables (event_id, round, number);
CREATE INDEX events_by_next_round ON events (next_round_at) WHERE next_round_at IS NOT NULL;
CREATE INDEX entrants_by_points ON entrants (event_id, points, player_id) WHERE points IS NOT NULL;
CREATE INDEX players_by_muted_until ON players (muted_until) WHERE muted_until IS NOT NULL;
CREATE INDEX players_by_banned_until ON players (banned_until) WHERE banned_until IS NOT NULL;
CREATE INDEX players_by_former_key ON players (former_key) WHERE former_key IS NOT NULL;
CREATE INDEX players_by_age ON players (guest, created_at, name_key);
CREATE INDEX ratings_by_pool ON ratings (pool, provisional, mu);
CREATE INDEX here_by_arrival ON here (since);
CREATE INDEX follows_by_followed ON follows (followed_id);
CREATE INDEX challenges_by_player ON challenges (player_id);
CREATE INDEX challenges_by_opponent ON challenges (opponent_id);
CREATE INDEX former_players_by_table ON former_players (table_id);
CREATE INDEX admin_log_by_admin ON admin_log (admin_id);
CREATE INDEX admin_log_by_player ON admin_log (player_id);
CREATE INDEX blocks_by_blocked ON blocks (blocked_id);
CREATE INDEX codes_by_player ON codes (player_id);
CREATE INDEX reports_by_player ON reports (player_id);
CREATE INDEX reports_by_reporter ON reports (reporter_id);
CREATE INDEX reports_by_table ON reports (table_id);
CREATE INDEX progress_by_due ON progress (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX own_puzzles_by_player ON own_puzzles (player_id, game, due_at);
CREATE INDEX players_by_owner_id ON players (owner_id) WHERE owner_id IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('chat',1);
COMMIT;

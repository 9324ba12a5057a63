-- The image creates the account, with all rights on its database. The app also reads the binary log.
GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO silovator;

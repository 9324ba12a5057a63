/** The whole pipeline on MySQL 8.0, on which Aurora MySQL 3 is based. */
package dev.silovator.mysql80;

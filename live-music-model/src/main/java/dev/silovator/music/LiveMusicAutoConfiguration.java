package dev.silovator.music;

import dev.silovator.music.artist.Audiences;
import dev.silovator.music.listing.Diaries;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.context.annotation.Import;

/** Brings the entities, repositories and presenters to whichever service has this jar. */
@AutoConfiguration(
    beforeName = {
      "org.springframework.boot.hibernate.autoconfigure.HibernateJpaAutoConfiguration",
      "org.springframework.boot.data.jpa.autoconfigure.DataJpaRepositoriesAutoConfiguration"
    })
@AutoConfigurationPackage
@Import({Audiences.class, Diaries.class})
public class LiveMusicAutoConfiguration {}

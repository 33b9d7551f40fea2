<?xml version="1.0" encoding="UTF-8"?>
<tileset name="things" tilewidth="16" tileheight="16" objectalignment="bottom" fillmode="preserve-aspect-fit">
 <tileoffset x="1" y="-2"/>
 <tile id="0" type="crate" x="2" y="2" width="8" height="8">
  <properties><property name="solid" type="bool" value="true"/></properties>
  <image source="card.png"/>
 </tile>
 <tile id="1"><image source="card.png"/><animation><frame tileid="1" duration="50"/><frame tileid="1" duration="0"/></animation></tile>
</tileset>

; Loads a .grout map in Blitz3D or BlitzPlus. MIT licence.
;
;   Include "grout.bb"
;   Graphics 640, 480
;   If Not GroutLoad("cave.grout") Then RuntimeError "Cannot load the map"
;   GroutDraw(0, 0)
;
; It fills the types below, bottom layer first. Each tileset's sheet is loaded from NAME.png beside
; the map; to use another image, set the tileset's image field yourself.

Const GROUT_INDEX = $7FFFF

Type GroutTileset
	Field name$, number, image, tileWidth, tileHeight, columns, count, offsetX#, offsetY#
End Type

; A tilemap; or, where isSolids is set, a grid in which a layer's solid cells are 1.
Type GroutGrid
	Field name$, isSolids, visible, tileset.GroutTileset
	Field width, height, cellWidth, cellHeight, mask, x#, y#, words
End Type

; What is said of one tile. Tiles of which there is nothing to say have none.
Type GroutTile
	Field tileset.GroutTileset, number, solid, kind$
End Type

; A collision shape, measured from its tile's top-left corner: 0 point, 1 rectangle, 2 ellipse,
; 3 polygon, 4 polyline. Its points are a bank of floats: x, y, x, y...
Type GroutShape
	Field tile.GroutTile, shape, x#, y#, width#, height#, rotation#, pointCount, points
End Type

Type GroutObject
	Field name$, kind$, number, visible, word, x#, y#, width#, height#, rotation#
End Type

Type GroutProperty
	Field owner.GroutObject, name$, value$
End Type

Global groutWidth, groutHeight, groutTileWidth, groutTileHeight

; Replaces the map loaded before. Returns False if the file is missing, cut short or no .grout map.
Function GroutLoad(path$)
	Local file = ReadFile(path$)
	If file = 0 Then Return False
	Local size = FileSize(path$), tag$, sectionEnd, bodySize, visible, tilesets, i
	Local start1 = ReadInt(file)
	Local start2 = ReadInt(file)
	Local version = ReadInt(file)
	Local length = ReadInt(file)
	If start1 <> $554F5247 Or start2 <> $1A0A0D54 Or version <> 1 Or length <> size
		CloseFile file
		Return False
	EndIf

	GroutFree()
	sectionEnd = 20
	While sectionEnd < size
		SeekFile file, sectionEnd
		tag$ = ""
		For i = 1 To 4
			tag$ = tag$ + Chr$(ReadByte(file))
		Next
		bodySize = ReadInt(file)
		sectionEnd = sectionEnd + 8 + bodySize
		Select tag$
			Case "INFO"
				GroutText(file)
				groutWidth = ReadInt(file)
				groutHeight = ReadInt(file)
				groutTileWidth = ReadInt(file)
				groutTileHeight = ReadInt(file)
			Case "TSET"
				GroutReadTileset(file, tilesets, GroutFolder(path$))
				tilesets = tilesets + 1
			Case "LAYR"
				GroutText(file)
				ReadInt(file)
				visible = ReadInt(file)
			Case "TMAP"
				GroutReadGrid(file, False, visible)
			Case "SOLD"
				GroutReadGrid(file, True, False)
			Case "OBJT"
				GroutReadObject(file)
		End Select
	Wend
	CloseFile file
	Return True
End Function

Function GroutFree()
	For g.GroutGrid = Each GroutGrid
		FreeBank g\words
	Next
	For t.GroutTileset = Each GroutTileset
		If t\image <> 0 Then FreeImage t\image
	Next
	For s.GroutShape = Each GroutShape
		FreeBank s\points
	Next
	Delete Each GroutShape
	Delete Each GroutTile
	Delete Each GroutGrid
	Delete Each GroutTileset
	Delete Each GroutObject
	Delete Each GroutProperty
End Function

; The whole word in a cell, user bits included; 0 outside the grid.
Function GroutWord(g.GroutGrid, x, y)
	If x < 0 Or y < 0 Or x >= g\width Or y >= g\height Then Return 0
	Return PeekInt(g\words, (y * g\width + x) * 4)
End Function

; Whether a pixel of an orthogonal map lies in a solid cell.
Function GroutSolidAt(x#, y#)
	For g.GroutGrid = Each GroutGrid
		If g\isSolids
			If GroutWord(g, Floor((x# - g\x) / g\cellWidth), Floor((y# - g\y) / g\cellHeight)) Then Return True
		EndIf
	Next
	Return False
End Function

Function GroutValue$(o.GroutObject, name$)
	For p.GroutProperty = Each GroutProperty
		If p\owner = o And p\name = name$ Then Return p\value
	Next
	Return ""
End Function

; Draws an orthogonal map. Blitz cannot mirror or turn an image as it draws, so tiles are upright.
Function GroutDraw(scrollX, scrollY)
	Local t.GroutTileset, originX, originY, firstX, firstY, x, y, frame
	For g.GroutGrid = Each GroutGrid
		t = g\tileset
		If g\visible And (t <> Null)
			originX = g\x + t\offsetX - scrollX
			originY = g\y + t\offsetY + g\cellHeight - t\tileHeight - scrollY
			firstX = (0 - originX - t\tileWidth) / g\cellWidth
			firstY = (0 - originY - t\tileHeight) / g\cellHeight
			For y = firstY To (GraphicsHeight() - originY) / g\cellHeight
				For x = firstX To (GraphicsWidth() - originX) / g\cellWidth
					frame = GroutWord(g, x, y) And g\mask And GROUT_INDEX
					If frame > 0 And frame < t\count And t\image <> 0
						DrawImage t\image, originX + x * g\cellWidth, originY + y * g\cellHeight, frame
					EndIf
				Next
			Next
		EndIf
	Next
End Function

Function GroutText$(file)
	Local size = ReadInt(file), result$, i
	For i = 1 To size
		result$ = result$ + Chr$(ReadByte(file))
	Next
	SeekFile file, FilePos(file) + 4 - (size Mod 4)
	Return result$
End Function

Function GroutFolder$(path$)
	For i = Len(path$) To 1 Step -1
		If Instr("/\", Mid$(path$, i, 1)) Then Return Left$(path$, i)
	Next
	Return ""
End Function

Function GroutReadTileset(file, number, folder$)
	Local t.GroutTileset = New GroutTileset
	t\number = number
	t\name = GroutText(file)
	ReadInt(file)
	t\tileWidth = ReadInt(file)
	t\tileHeight = ReadInt(file)
	t\columns = ReadInt(file)
	t\count = ReadInt(file)
	t\offsetX = ReadFloat(file)
	t\offsetY = ReadFloat(file)
	If FileType(folder$ + t\name + ".png") = 1
		t\image = LoadAnimImage(folder$ + t\name + ".png", t\tileWidth, t\tileHeight, 0, t\count)
	EndIf
	Local count = ReadInt(file), i
	For i = 1 To count
		GroutReadTile(file, t)
	Next
End Function

Function GroutReadTile(file, t.GroutTileset)
	Local tile.GroutTile = New GroutTile, s.GroutShape, count, i
	tile\tileset = t
	tile\number = ReadInt(file)
	tile\solid = ReadInt(file)
	tile\kind = GroutText(file)
	count = ReadInt(file)
	SeekFile file, FilePos(file) + count * 8 ; Its animation.
	count = ReadInt(file)
	For i = 1 To count
		s = New GroutShape
		s\tile = tile
		s\shape = ReadInt(file)
		s\x = ReadFloat(file)
		s\y = ReadFloat(file)
		s\width = ReadFloat(file)
		s\height = ReadFloat(file)
		s\rotation = ReadFloat(file)
		s\pointCount = ReadInt(file)
		s\points = CreateBank(s\pointCount * 8)
		If s\pointCount > 0 Then ReadBytes s\points, file, 0, s\pointCount * 8
	Next
	count = ReadInt(file)
	For i = 1 To count ; Its properties.
		GroutText(file)
		ReadInt(file)
		GroutText(file)
	Next
End Function

Function GroutReadGrid(file, isSolids, visible)
	Local g.GroutGrid = New GroutGrid, tileset, count, word, cell, i
	g\isSolids = isSolids
	g\visible = visible
	g\name = GroutText(file)
	ReadInt(file)
	tileset = ReadInt(file)
	For t.GroutTileset = Each GroutTileset
		If t\number = tileset Then g\tileset = t
	Next
	g\width = ReadInt(file)
	g\height = ReadInt(file)
	g\cellWidth = ReadInt(file)
	g\cellHeight = ReadInt(file)
	g\mask = ReadInt(file)
	g\x = ReadFloat(file)
	g\y = ReadFloat(file)
	g\words = CreateBank(g\width * g\height * 4)
	While cell < g\width * g\height
		count = ReadInt(file)
		If count = 0 Or cell + Abs(count) > g\width * g\height Then RuntimeError "The map is damaged"
		If count > 0
			ReadBytes g\words, file, cell * 4, count * 4
		Else
			word = ReadInt(file)
			For i = cell To cell - count - 1
				PokeInt g\words, i * 4, word
			Next
		EndIf
		cell = cell + Abs(count)
	Wend
End Function

Function GroutReadObject(file)
	Local o.GroutObject = New GroutObject, p.GroutProperty, count, i
	o\name = GroutText(file)
	o\kind = GroutText(file)
	ReadInt(file)
	o\number = ReadInt(file)
	o\visible = ReadInt(file)
	ReadInt(file)
	o\word = ReadInt(file)
	o\x = ReadFloat(file)
	o\y = ReadFloat(file)
	SeekFile file, FilePos(file) + 12 ; The shape, and the place before projection.
	o\width = ReadFloat(file)
	o\height = ReadFloat(file)
	o\rotation = ReadFloat(file)
	count = ReadInt(file)
	SeekFile file, FilePos(file) + count * 8 ; A polygon's points.
	count = ReadInt(file)
	For i = 1 To count
		p = New GroutProperty
		p\owner = o
		p\name = GroutText(file)
		ReadInt(file)
		p\value = GroutText(file)
	Next
End Function
